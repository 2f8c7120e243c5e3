"""Lists of terms among headings and prose, made into tables."""

import re
from collections import Counter
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa_importers.banks.contents import NOT_UNDERSTOOD, Contents
from termqa_importers.banks.headwords import headwords_in, records_in
from termqa_importers.banks.labels import direction_in, is_label, is_remark_label, status_in_title
from termqa_importers.banks.lines import (
    FEWEST_FOR_A_HABIT,
    MOST_WORDS_OF_A_TERM,
    Line,
    differ_in_script,
    is_heading,
    is_sentence,
    is_term,
    length_in_words,
    without_bullet,
)
from termqa_importers.banks.records import BANS, Skipped
from termqa_importers.banks.statuses import status_named
from termqa_importers.banks.style_phrases import as_words, in_any_language, style_phrases
from termqa_importers.banks.style_rules import (
    LineRules,
    entries_of,
    languages_of_title,
    rules_by_line,
)
from termqa_importers.banks.style_settings import settings_among
from termqa_importers.banks.synonyms import outside_brackets
from termqa_importers.tables import Row, Table

# No sentence has these, so a line with one is an entry.
_SURE = {
    "tab": re.compile(r"\t"),
    "arrow": re.compile(r"[→⇒⟶➔➜➝➞⇨↔⇔]|<?[-=]{1,2}>|\s=\s"),
    "leader": re.compile(r"\.{4,}|…{2,}"),
}
_LIKELY = {
    "dash": re.compile(r"\s--?\s|\s–|–\s|—"),
    "angle": re.compile(r"\s>\s"),
    "colon": re.compile(r":\s|："),
}
_LATIN, _OTHER_SCRIPT = "[!-~\u00c0-\u024f]", "[\u0370-\u1cff\u2e80-\u2fff\u3040-\ud7ff]"
# Where nothing else shows it: spaces, or another script.
_LAST_RESORT = {
    "spaces": re.compile(r"\s{2,}"),
    "script": re.compile(rf"(?<={_LATIN}) (?={_OTHER_SCRIPT})|(?<=[a-z]{{3}})(?={_OTHER_SCRIPT})"),
    "script, back": re.compile(rf"(?<={_OTHER_SCRIPT}) (?=[A-Za-z][!-~ ]+$)"),
}
_TRIM = " \xa0\u202f\t,:–—-=→"
_ABOUT_THE_ENTRY = re.compile(r"(?P<label>[^:;,]{1,25}?)\s*[:;,]\s*(?P<rest>.+)")
_SYNONYM = re.compile(r"syn(?:\.|onym[es]*)?", re.IGNORECASE)

# A shape of line, and whether a sentence follows the term in it.
_Habit = tuple[str, bool]


class _Split(Struct, frozen=True):
    """A line cut into cells. Lines that look alike have one `shape`."""

    cells: list[str]
    shape: str
    is_sure: bool = False


def _splits(line: Line, is_plain: bool) -> list[_Split]:
    """The ways to part a line, the likeliest first."""
    start = len(line.text) - len(without_bullet(line.text))
    text, edge = line.text[start:].rstrip(), line.bold_edge - start
    outside = outside_brackets(text)
    for shape, separator in _SURE.items():
        if len(cells := _cells(text, text if shape == "tab" else outside, separator)) > 1:
            return [_Split(cells, shape, is_sure=True)]
    found = [
        (place.start(), _Split(cells, "bold" if edge > 0 else shape))
        for shape, separator in _LIKELY.items()
        if (place := separator.search(outside))
        and len(cells := _cells(text, outside, separator, 2 if shape == "dash" else 1)) > 1
    ]
    found.sort(key=lambda pair: pair[0])
    if edge > 0:
        # A bracket after the bold words still belongs to the term.
        at_edge = [
            s for place, s in found if not outside[edge:place].strip("_ ") and edge < place + 4
        ]
        cells = [text[:edge].rstrip(_TRIM), text[edge:].lstrip(_TRIM)]
        is_between_words = not text[edge - 1 : edge + 1].isalpha()
        return at_edge[:1] or ([_Split(cells, "bold")] if all(cells) and is_between_words else [])
    for shape, separator in () if found else _LAST_RESORT.items():
        cells = _cells(text, outside, separator, 1)
        # In Word, prose has these too.
        if cells[1:] and (is_plain or all(map(is_term, cells))):
            return [_Split(cells, shape, is_sure=is_plain)]
    return [split for _, split in found]


def _cells(text: str, outside: str, separator: re.Pattern[str], most: int = 10) -> list[str]:
    cells: list[str] = []
    start = 0
    for found in separator.finditer(outside):
        if len(cells) == most:
            break
        cells += filter(None, [text[start : found.start()].strip()])
        start = found.end()
    return [*cells, *filter(None, [text[start:].strip()])]


def list_contents(
    path: Path, lines: list[Line], unit: Literal["line", "paragraph"], table_rows: int = 0
) -> Contents:
    """Make tables of the entries, and entries of the rules. A heading may start a new table.

    `table_rows` counts the rows in the document's real tables, beside which a list is unlikely.
    """
    languages = languages_of_title(lines)
    records, fields = records_in(lines)
    lines = [line for line in lines if line not in fields]
    headwords = headwords_in(lines)
    rules = rules_by_line([line for line in lines if line not in headwords.rows])
    listed = {line for found in rules.values() for line in found.listed}
    others = {*headwords.rows, *headwords.prose, *(line for line in rules if rules[line].said)}
    rows, settings = _rows(lines, others | listed, rules, unit == "line", table_rows)
    rows |= headwords.rows | {line: [] for line in listed}
    if not (rows or table_rows or records or settings or others):
        rows = _bare_words(lines)
    parts: list[tuple[str, list[Row]]] = [("", [])]
    skipped, entries = [], []
    for line in lines:
        location, found = f"{path}, {unit} {line.number}", rules.get(line)
        is_entry = line in rows or (found and found.said and not line.is_heading)
        title = parts[-1][0] if is_entry else title_after(line, parts[-1][0])
        if status_in_title(title) != status_in_title(parts[-1][0]):
            parts.append((title, []))
        if line in rows:
            parts[-1][1].extend([(line.number, rows[line])] if rows[line] else [])
        elif found and found.said:
            entries += [entry for said in found.said for entry in entries_of(said, location)]
            skipped += [Skipped(location, line.words, NOT_UNDERSTOOD)] * found.has_others
        elif direction := _direction(line):
            parts.append((title, [(line.number, direction)]))
        elif status_in_title(title) and (terms := _listed_terms(line)):
            lead = [] if status_in_title(title) == "keep" else [""]
            parts[-1][1].extend((line.number, [*lead, term]) for term in terms)
        else:
            skipped.append(Skipped(location, line.text.strip(), _reason(line, settings, rules)))
    tables = [Table(path, partial(iter, body), unit=unit, title=t) for t, body in parts if body]
    tables += [Table(path, partial(iter, records), unit=unit)] if records else []
    unsure = frozenset(f"{path}, {unit} {line.number}" for line in headwords.unsure)
    return Contents(tables, skipped, entries, languages, unsure)


def _reason(line: Line, settings: set[Line], rules: dict[Line, LineRules]) -> str:
    if is_heading(line) and (line not in rules or is_term(line.words)):
        return "a heading"
    if line in settings:
        return "a setting"
    return NOT_UNDERSTOOD if line in rules else "prose, or no term with a translation"


def _listed_terms(line: Line) -> list[str]:
    """The terms of a line under a title such as "Do not translate"."""
    parts = [part.strip() for part in line.words.rstrip(",;").split(", ")]
    terms = parts if len(parts) > 2 and "(" not in line.words else [line.words.rstrip(",;")]
    is_list = all(map(is_term, terms)) and not line.words.endswith(":")
    return terms if is_list and not is_heading(line) else []


def title_after(line: Line, title: str) -> str:
    """Follow the section's title. A letter of the alphabet does not end it."""
    return line.text if is_heading(line) and len(line.text.strip()) > 3 else title


def _direction(line: Line) -> list[str]:
    is_short = len(line.text.split()) <= MOST_WORDS_OF_A_TERM
    names = direction_in(line.text) if is_short or is_heading(line) else []
    # Among entries, "IT – TI" is one of them.
    is_entry = (
        names and len(names[0]) == 2 and not line.is_heading and "-".join(names) not in line.text
    )
    return [] if is_entry else names


def _rows(
    lines: list[Line],
    others: set[Line],
    rules: dict[Line, LineRules],
    is_plain: bool,
    table_rows: int,
) -> tuple[dict[Line, list[str]], set[Line]]:
    """The cells of each entry, with none for a remark that joined one, and the settings.

    The `others` are known to be no entry of a list.
    """
    ways = [
        [] if line in others or is_heading(line) or _direction(line) else _splits(line, is_plain)
        for line in lines
    ]
    settings = _settings(lines, ways)
    ways = [[] if line in settings else each for line, each in zip(lines, ways, strict=True)]
    habits = Counter(_habit(split) for each in ways for split in each)
    chosen = [max(each, key=lambda s: habits[s.shape, False], default=None) for each in ways]
    candidates = sum(map(bool, ways))
    usual = {
        habit
        for habit, count in habits.items()
        if 4 * count >= table_rows + candidates
        and count >= (FEWEST_FOR_A_HABIT if habit[1] else min(FEWEST_FOR_A_HABIT, candidates))
    }
    is_pair = [False, *(bool(split and _is_pair(split)) for split in chosen), False]
    rows: dict[Line, list[str]] = {}
    earlier: list[str] = []
    for index, (line, split) in enumerate(zip(lines, chosen, strict=True)):
        is_apart = line in rules and any(said.kept or said.source for said in rules[line].said)
        if earlier and not is_apart and _join_remark(line, earlier):
            rows[line] = []
        elif split and _is_entry(split, usual, is_pair[index] + is_pair[index + 2]):
            rows[line] = earlier = _with_definition_apart(split.cells)
        else:
            earlier = []
    return rows, settings


def _with_definition_apart(cells: list[str]) -> list[str]:
    """Make a note of Chinese or Japanese sentences, which no count of spaces would show later."""
    term, rest, *others = cells
    if "。" not in rest or is_sentence(term) or term.endswith((".", "!", "?")):
        return cells
    first, _, more = rest.partition("。")
    is_definition = is_sentence(f"{first}。")
    return [term, "", rest, *others] if is_definition else [term, first, more, *others]


def _settings(lines: list[Line], ways: list[list[_Split]]) -> set[Line]:
    settings = set()
    pairs = zip(lines, ways, strict=True)
    for shape, group in groupby(pairs, lambda pair: pair[1] and pair[1][0].shape):
        if shape and (run := {line: each[0].cells for line, each in group}):
            verdicts = settings_among(list(run.values()))
            settings |= {line for line, verdict in zip(run, verdicts, strict=True) if verdict}
    return settings


def _join_remark(line: Line, entry: list[str]) -> bool:
    """Adds to an entry a line that is about it: "Note: …", "Syn.: …" or "Avoid: …"."""
    found = None if line.is_heading else _ABOUT_THE_ENTRY.fullmatch(line.text.strip())
    if not found or not found["label"][0].isupper():
        return False
    label, rest = found["label"], found["rest"]
    if is_remark_label(label):
        entry.append(rest)
    elif _SYNONYM.fullmatch(label):
        entry[1] += f"; {rest}"
    elif status_named(label) in BANS:
        entry.append(found[0])
    else:
        return False
    return True


def _habit(split: _Split) -> _Habit:
    term, rest = split.cells[:2]
    is_definition = is_sentence(rest)
    is_telling = not is_label(term) and (
        is_definition or _is_balanced(term, rest) or differ_in_script(term, rest)
    )
    is_telling = is_telling and not _is_prose(split)
    return split.shape if is_telling else "", is_definition


def _is_entry(split: _Split, usual: set[_Habit], neighbours: int) -> bool:
    """Tell an entry from prose. `neighbours` counts the plain pairs next to it."""
    term, rest = split.cells[:2]
    is_usual, words = (split.shape, False) in usual, length_in_words(term)
    if _is_prose(split):
        return neighbours == 2 and is_usual and is_term(term) and is_term(rest)
    if split.shape in _LAST_RESORT and not split.is_sure:
        return is_usual and neighbours > 0 and len(usual) == 1
    if split.is_sure or _is_pair(split):
        return _is_pair(split)
    if is_label(term):
        is_translated = split.shape != "colon" and rest.islower()
        return (neighbours == 2 or is_translated) and not is_sentence(rest)
    is_like_a_pair = _is_balanced(term, rest) and not is_sentence(rest)
    if split.shape == "bold" and ("bold", True) in usual:
        return True
    if words > MOST_WORDS_OF_A_TERM or is_sentence(term):
        is_long_name = _is_balanced(term, rest) and not rest.endswith(tuple(".!?"))
        return (is_usual and neighbours == 2) or (is_long_name and (is_usual or neighbours > 0))
    # A sentence would start with a capital.
    if not term[0].isupper() or (split.shape, True) in usual:
        return True
    if is_like_a_pair:
        return is_usual or neighbours > 0
    is_lone_sentence = is_sentence(rest) and not neighbours
    return is_usual and (neighbours == 2 or (words <= 3 and not is_lone_sentence))


def _is_prose(split: _Split) -> bool:
    """Whether its mark only parts two clauses: "Our readers are engineers – keep it simple"."""
    term, rest = split.cells[:2]
    if split.shape == "tab" or (is_sentence(term) and is_sentence(rest)):
        return False
    label = term.partition(": ")[0]
    if label != term and is_label(label):
        return True
    if split.shape == "colon" and in_any_language("verdict").fullmatch(term) and not term.islower():
        return True
    if differ_in_script(term, rest):
        return False
    if re.search("[，。]", term) or rest.endswith("。"):
        return True
    if " " not in term:
        return False
    if split.is_sure:
        # An arrow may lie in a sentence, between the names of two menus.
        is_one = is_sentence(rest) and rest[-1] == "." and not re.search(r"[(;,]|\. ", rest)
        return is_one and term[0].isupper()
    # A word with a capital is part of a name, unless it comes first.
    first, _, others = term.partition(" ")
    words = " ".join([first, *filter(str.islower, others.split())])
    is_broken = is_sentence(rest) or rest[0].islower() or not _is_balanced(term, rest)
    return any(
        (term[0].isupper() and (is_broken or as_words(phrases.grammar).match(rest)))
        or (rest.count(" ") > 1 and not is_sentence(rest) and as_words(phrases.prose).search(rest))
        for phrases in (style_phrases() if in_any_language("prose").search(words) else ())
        if as_words(phrases.prose).search(words)
    )


def _is_pair(split: _Split) -> bool:
    """Whether it is an entry whatever stands around it, which "Tone: formal" is not."""
    term, rest = split.cells[:2]
    if _is_prose(split):
        return False
    if split.is_sure:
        # A table of contents may be typed by hand.
        is_page = rest.isdigit() and len(rest) < 4 and term[0].isupper() and not term[-1].isdigit()
        return not is_page and not (term.endswith(":") and is_label(term))
    return (
        length_in_words(term) <= MOST_WORDS_OF_A_TERM
        and not is_label(term)
        and not is_sentence(rest)
        and (not term[0].isupper() or (not rest[0].islower() and len(rest) < 3 * len(term)))
    )


def _is_balanced(term: str, rest: str) -> bool:
    size, other = (
        len(text) + 6 * (length_in_words(text) - len(text.split())) for text in (term, rest)
    )
    return size < 2 * other < 6 * size + 12


def _bare_words(lines: list[Line]) -> dict[Line, list[str]]:
    """Read terms with no translations, in a file that has nothing else."""
    if any(status_in_title(line.text) for line in lines if is_heading(line)):
        return {}
    body = [line for line in lines if not is_heading(line)]
    terms = [line for line in body if is_term(line.text)]
    return {line: [line.text.strip()] for line in terms} if 2 * len(terms) > len(body) else {}


def list_tables(
    path: Path, lines: list[Line], unit: Literal["line", "paragraph"]
) -> tuple[list[Table], list[Skipped]]:
    contents = list_contents(path, lines, unit)
    return contents.tables, contents.skipped
