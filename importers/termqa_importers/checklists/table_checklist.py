"""Checklists kept as tables, with a rule to a row."""

import re
from typing import Any, get_args

from termqa_importers.checklists.records import (
    Combination,
    Condition,
    Item,
    Items,
    Rule,
    Search,
    Severity,
    Side,
)
from termqa_importers.errors import InputError
from termqa_importers.header_row import first_rows
from termqa_importers.languages import language_tag
from termqa_importers.tables import Date, Row, Table

_HAS = "(?:text|term|pattern|has|contains|matches|must not (?:have|contain)|forbidden)"
_LACKS = "(?:lacks|missing|without|does not (?:have|contain|match)|must (?:have|contain))"
_TARGET = "(?:target|translation)"
# The headings of each field of a rule. The last two are no fields.
_HEADINGS = {
    "source_has": f"(?:if )?source(?: {_HAS})?",
    "source_lacks": f"source {_LACKS}",
    "target_has": f"{_TARGET}(?: {_HAS})?|forbidden|find",
    "target_lacks": f"{_TARGET} {_LACKS}|required|expected",
    "regex": "(?:is )?reg ?exp?|regular expressions?|(?:search )?mode",
    "match_case": "(?:match )?case|case sensitive",
    "whole_words": "(?:match )?whole words?(?: only)?",
    "severity": "severity|level",
    "name": "(?:rule |check )?name|rule|check|title",
    "message": "message|description|comments?|notes?|explanation",
    "language": "(?:target )?(?:languages?|lang|locales?)",
    "enabled": "enabled|active|on",
    "unread": "id|no|nr|category|author|date|examples?|",
}
_SEARCHES = ("source_has", "source_lacks", "target_has", "target_lacks")
_SWITCHES = ("regex", "match_case", "whole_words", "enabled")
# Excel writes TRUE and FALSE in its own language.
_YES = re.compile(
    r"y(?:es)?|true|x|1|on|oui|vrai|ja|wahr|s[íi]m?|verdade[ri]+o|vero|waar|да|истина|[✓✔]|regexp?"
)
_NO = re.compile(
    r"no?|false|0|off|non|faux|nein|falsch|falso|não|nee|onwaar|нет|ложь|-|text|simple"
)
_SEVERITIES: dict[str, Severity] = {
    **{name: name for name in get_args(Severity)},
    "critical": "error",
    "major": "error",
    "minor": "warning",
    "info": "note",
}
_HEADING = re.compile("|".join(f"(?P<{field}>{names})" for field, names in _HEADINGS.items()))
_LONGEST_HEADING = 50
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|[\W_]+")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,7}[!?])")
_NAME_THE_COLUMNS = "Head the columns “Source has”, “Target has” or “Target lacks”"


def add_tables(tables: list[Table], found: Items) -> None:
    headed = [(table, _header(table)) for table in tables if first_rows(table)]
    if headed and not any(header for _, header in headed):
        raise InputError(tables[0].path, "no column says what to look for", _NAME_THE_COLUMNS)
    for table, header in headed:
        if header and not table.hidden:
            _add_rows(table, header, found)
        else:
            reason = "is hidden" if header else "has no header"
            found.warnings.append(f"{table.path}: {table.name} {reason}, so it was left out.")


def is_checklist(table: Table) -> bool:
    """Whether a header can only be a checklist's. "Source, Target, Severity" may be a job's."""
    _, headings = _header(table) or (0, [])
    fields = list(map(_field, headings))
    verbs = re.compile("has|contain|match|lack|must", re.IGNORECASE)
    searches = [h for h, field in zip(headings, fields, strict=True) if field in _SEARCHES]
    has_switch = any(re.match("reg|whole", heading, re.IGNORECASE) for heading in headings)
    return any(map(verbs.search, searches)) or (has_switch and all(fields))


def _field(heading: str) -> str:
    # Each table in a job's folder is asked whether it is a checklist, and most have sentences.
    if len(heading := heading.partition("(")[0].strip()) > _LONGEST_HEADING:
        return ""
    words = _BETWEEN_WORDS.sub(" ", heading).lower().split()
    found = _HEADING.fullmatch(" ".join(words).replace("doesn t", "does not"))
    return (found and found.lastgroup) or ""


def _header(table: Table) -> Row | None:
    return next((row for row in first_rows(table) if set(map(_field, row[1])) & {*_SEARCHES}), None)


def _add_rows(table: Table, header: Row, found: Items) -> None:
    fields = list(map(_field, header[1]))
    _refuse_unclear(table, header, fields)
    if unknown := [f"“{h.strip()}”" for h, f in zip(header[1], fields, strict=True) if not f]:
        problem = f"a checklist has no column {' or '.join(unknown)}, so that was left out"
        found.warnings.append(f"{table.location(header[0])}: {problem}.")
    for number, cells in table.rows():
        values = {f: cell for f, cell in zip(fields, cells, strict=False) if cell.strip()}
        filled = [cell for cell in cells if cell.strip()]
        is_remark = len(filled) == 1 and (
            filled[0].startswith(("# ", "```")) or not values.keys() & _SEARCHES
        )
        if number <= header[0] or not filled or is_remark or cells == header[1]:
            continue
        try:
            table.refuse_overflow((number, cells), len(fields))
            if rule := _rule(values, table, number):
                found.items.append(item_of(rule, str(table.path), table.place(number)))
        except InputError as error:
            found.unusable.append(error)


def _refuse_unclear(table: Table, header: Row, fields: list[str]) -> None:
    headings = [heading.strip().lower() for heading in header[1]]
    problem = ""
    if any(fields.count(field) > 1 for field in _SEARCHES):
        problem = "two columns say the same thing"
    elif {"target", "translation"} & {*headings} and {*fields} & {*_SEARCHES} == {*_SEARCHES[::2]}:
        problem = "it is not clear whether the target is to have the text, or not to have it"
    elif any(not f and re.match("source|target", h) for f, h in zip(fields, headings, strict=True)):
        problem = "a heading about the source or the target is not understood"
    if problem:
        raise InputError(table.path, problem, _NAME_THE_COLUMNS, table.place(header[0]))


def _rule(cells: dict[str, str], table: Table, number: int) -> Rule | None:
    """Read a row's cells, which are keyed by field. A rule that is switched off is None."""

    def refusal(problem: str, cure: str) -> InputError:
        return InputError(table.path, f"the rule was not run: {problem}", cure, table.place(number))

    values: dict[str, Any] = {}
    for field, cell in cells.items():
        word = cell.strip().lower()
        if field in _SWITCHES:
            if not (_YES.fullmatch(word) or _NO.fullmatch(word)):
                raise refusal(f"“{cell}” under {field.replace('_', ' ')}", "Write yes or no")
            values[field] = bool(_YES.fullmatch(word))
        elif field == "severity":
            if word not in _SEVERITIES:
                raise refusal(f"“{cell}” is no severity", "Write error, warning or note")
            values[field] = _SEVERITIES[word]
        elif field in _SEARCHES:
            if isinstance(cell, Date) or _SPREADSHEET_ERROR.fullmatch(cell):
                cure = "Format the cell as text, and type it again"
                raise refusal(f"the spreadsheet has made “{cell}” of its text", cure)
            # Beside a word a space is a slip, but beside a mark it is what the rule is about.
            values[field] = cell.strip() if any(map(str.isalpha, cell)) else cell
        elif field not in ("", "unread"):
            values[field] = " ".join(cell.split())
    return Rule(**values) if values.pop("enabled", True) else None


def item_of(rule: Rule, file: str, place: str) -> Item:
    sides: list[tuple[Side, str, bool]] = [
        ("source", rule.source_has, True),
        ("target", rule.target_has, True),
        ("source", rule.source_lacks, False),
        ("target", rule.target_lacks, False),
    ]
    parts: list[Condition] = []
    for side, text, is_wanted in sides:
        if text:
            search = Search(side, text, text * rule.regex, rule.match_case, rule.whole_words)
            parts.append(search if is_wanted else Combination("none", (search,)))
    names = [name.strip() for name in re.split("[,;]", rule.language) if name.strip()]
    tags = tuple(language_tag(name) for name in names if name.lower() not in ("all", "any", "*"))
    if not parts:
        problem, cure = "it has nothing to look for", "Say what the source or target has or lacks"
    elif not all(tags):
        problem, cure = f"“{rule.language}” is not a language", "Give a code or a name: fr, French"
    else:
        condition = Combination("all", tuple(parts))
        return Item(file, place, condition, rule.name, rule.message, rule.severity, tags)
    raise InputError(file, f"the rule was not run: {problem}", cure, place)
