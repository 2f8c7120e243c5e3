"""Lists of terms among headings and prose, made into tables."""

import re
from collections import Counter
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Literal

from termqa_importers.banks.contents import NOT_UNDERSTOOD, Contents
from termqa_importers.banks.headwords import headwords_in, records_in
from termqa_importers.banks.labels import direction_in, is_remark_label, status_in_title
from termqa_importers.banks.line_splits import (
    Split,
    habit_of,
    is_entry,
    is_explained,
    is_plain_pair,
    is_stray,
    splits_of,
)
from termqa_importers.banks.lines import (
    FEWEST_FOR_A_HABIT,
    MOST_WORDS_OF_A_TERM,
    Line,
    differ_in_script,
    is_heading,
    is_term,
)
from termqa_importers.banks.records import BANS, Skipped
from termqa_importers.banks.statuses import status_named
from termqa_importers.banks.style_phrases import in_any_language
from termqa_importers.banks.style_rules import (
    LineRules,
    entries_of,
    languages_of_title,
    rules_by_line,
)
from termqa_importers.banks.style_settings import settings_among
from termqa_importers.tables import Row, Table

_ABOUT_THE_ENTRY = re.compile(r"(?P<label>[^:;,]{1,25}?)\s*[:;,]\s*(?P<rest>.+)")
_SYNONYM = re.compile(r"syn(?:\.|onym[es]*)?", re.IGNORECASE)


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
        is_read = line in rows or (found and found.said and not line.is_heading)
        title = parts[-1][0] if is_read else title_after(line, parts[-1][0])
        # A list of names that only a plain line announced ends at the first translation.
        if rows.get(line) and title.endswith(":") and status_in_title(title) == "keep":
            title = title if rows[line][0] in "".join(rows[line][1:]) else ""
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
    blocks = {
        f"{path}, {unit} {line.number}": f"list {number}"
        for number, (is_listed, group) in enumerate(groupby(lines, rows.__contains__), 1)
        for line in group
        if is_listed
    }
    return Contents(tables, skipped, entries, languages, unsure, blocks)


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
    first, *others = line.words.split() or [""]
    is_clause = first.istitle() and len(others) > 1 and all(map(str.islower, others))
    is_clause = is_clause and bool(in_any_language("grammar").search(" ".join(others)))
    return terms if is_list and not (is_clause or is_heading(line)) else []


def title_after(line: Line, title: str) -> str:
    """Follow the section's title. A letter of the alphabet does not end it."""
    return line.text if is_heading(line) and len(line.text.strip()) > 3 else title


def _direction(line: Line) -> list[str]:
    is_short = len(line.text.split()) <= MOST_WORDS_OF_A_TERM
    names = direction_in(line.text) if is_short or is_heading(line) else []
    # Among entries, "IT – TI" is one of them.
    is_pair = (
        names and len(names[0]) == 2 and not line.is_heading and "-".join(names) not in line.text
    )
    return [] if is_pair else names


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
        [] if line in others or is_heading(line) or _direction(line) else splits_of(line, is_plain)
        for line in lines
    ]
    settings = _settings(lines, ways)
    ways = [[] if line in settings else each for line, each in zip(lines, ways, strict=True)]
    habits = Counter(habit_of(split) for each in ways for split in each)
    chosen = [max(each, key=lambda s: habits[s.shape, False], default=None) for each in ways]
    chosen = _without_one_script(chosen)
    candidates = sum(map(bool, ways))
    usual = {
        habit
        for habit, count in habits.items()
        if 4 * count >= table_rows + candidates
        and count >= (FEWEST_FOR_A_HABIT if habit[1] else min(FEWEST_FOR_A_HABIT, candidates))
    }
    is_pair = [False, *(bool(split and is_plain_pair(split)) for split in chosen), False]
    # Beside translations, a term with a sentence is a point of advice, and no definition.
    explained = [bool(split and is_explained(split)) for split in chosen]
    if 4 * (sum(is_pair) + table_rows + len(others)) >= sum(explained):
        chosen = [
            None if is_advice else split for split, is_advice in zip(chosen, explained, strict=True)
        ]
    is_text = [not (line in others or line in settings or is_heading(line)) for line in lines]
    is_dictionary = 2 * sum(explained) > sum(is_text) and any(habit[1] for habit in usual)
    if not is_dictionary:
        chosen = [None if is_stray(i, chosen, is_text) else split for i, split in enumerate(chosen)]
    rows: dict[Line, list[str]] = {}
    earlier: list[str] = []
    for index, (line, split) in enumerate(zip(lines, chosen, strict=True)):
        is_apart = line in rules and any(said.kept or said.source for said in rules[line].said)
        if earlier and not is_apart and _join_remark(line, earlier):
            rows[line] = []
        elif split and is_entry(split, usual, is_pair[index] + is_pair[index + 2]):
            rows[line] = earlier = _with_definition_apart(split.cells)
        else:
            earlier = []
    taken = [split if rows.get(line) else None for line, split in zip(lines, chosen, strict=True)]
    for index in _lone_clauses(taken, is_text):
        if not (index + 1 < len(lines) and rows.get(lines[index + 1]) == []):
            del rows[lines[index]]
    return rows, settings


def _lone_clauses(entries: list[Split | None], is_text: list[bool]) -> list[int]:
    """Find the doubtful entries that have prose beside them and no peer, unless most are so."""
    lone = []
    for index, entry in enumerate(entries):
        beside = [place for place in (index - 1, index + 1) if 0 <= place < len(entries)]
        if entry and any(is_text[place] and not entries[place] for place in beside):
            others = filter(None, (entries[place] for place in beside))
            lone += [] if any(map(entry.is_like, others)) else [(index, entry)]
    is_the_habit = 2 * len(lone) > sum(map(bool, entries))
    return [index for index, entry in lone if not (is_the_habit or entry.can_stand_alone)]


def _with_definition_apart(cells: list[str]) -> list[str]:
    """Make a note of what follows a Chinese or Japanese full stop."""
    term, rest, *others = cells
    if "。" not in rest or term.endswith(tuple(".!?。")):
        return cells
    return [term, *filter(None, rest.split("。", 1)), *others]


def _without_one_script(splits: list[Split | None]) -> list[Split | None]:
    """Where entries have two scripts, a line that has no Latin letter is prose."""
    mixed = sum(bool(split and differ_in_script(*split.cells[:2])) for split in splits)
    if mixed < FEWEST_FOR_A_HABIT or 3 * mixed < sum(map(bool, splits)):
        return splits
    return [
        s if s and (s.is_sure or re.search("[A-Za-z]", "".join(s.cells))) else None for s in splits
    ]


def _settings(lines: list[Line], ways: list[list[Split]]) -> set[Line]:
    settings, total = set(), sum(map(bool, ways))
    pairs = zip(lines, ways, strict=True)
    for shape, group in groupby(pairs, lambda pair: pair[1] and pair[1][0].shape):
        if shape and (run := {line: each[0].cells for line, each in group}):
            verdicts = settings_among(list(run.values()), FEWEST_FOR_A_HABIT <= len(run) == total)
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


def _bare_words(lines: list[Line]) -> dict[Line, list[str]]:
    """Read terms with no translations, in a file that has nothing else."""
    if any(status_in_title(line.text) for line in lines if is_heading(line)):
        return {}
    body = [line for line in lines if not is_heading(line)]
    terms = [line for line in body if is_term(line.text)]
    return {line: [line.text.strip()] for line in terms} if 2 * len(terms) > len(body) else {}
