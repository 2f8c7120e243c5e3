"""Lists of terms among headings and prose, made into tables."""

import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct

from termqa_importers.banks.labels import direction_in, is_label, is_remark_label, status_in_title
from termqa_importers.banks.records import BANS, Skipped
from termqa_importers.banks.statuses import status_named
from termqa_importers.banks.synonyms import outside_brackets
from termqa_importers.tables import Row, Table

_BULLET = re.compile(
    r"\s*(?:[•◦▪■●○‣·*\uf0b7\uf0a7]\s*|[-–—]\s+|o\t|(?:\d{1,4}|[a-z])[.)]\s+(?=.*\S\s*\t|\D))?"
)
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
# Only in a plain text file, where nothing else can show it: spaces, or another script.
_LAST_RESORT = {
    "spaces": re.compile(r"\s{2,}"),
    "script": re.compile(r"(?<=[!-~\u00c0-\u024f]) (?=[\u0370-\u1cff\u2e80-\ud7ff])"),
}
_TRIM = " \xa0\u202f\t,:–—-=→"
_ABOUT_THE_ENTRY = re.compile(r"(?P<label>[^:;,]{1,25}?)\s*[:;,]\s*(?P<rest>.+)")
_SYNONYM = re.compile(r"syn(?:\.|onym[es]*)?", re.IGNORECASE)
_MOST_WORDS_OF_A_HEADWORD = 6
# A list with fewer lines of one shape has no usual shape.
_FEWEST_FOR_A_HABIT = 3

# A shape of line, and whether a sentence follows the term in it.
_Habit = tuple[str, bool]


class Line(Struct, frozen=True):
    """A line of a document. At `bold_edge`, bold type gives way to plain, or the reverse."""

    number: int
    text: str
    bold_edge: int = 0
    is_heading: bool = False


class _Split(Struct, frozen=True):
    """A line cut into cells. Lines that look alike have one `shape`."""

    cells: list[str]
    shape: str
    is_sure: bool = False


def _splits(line: Line, is_plain: bool) -> list[_Split]:
    """The ways to part a line, the likeliest first."""
    bullet = _BULLET.match(line.text)
    start = bullet.end() if bullet else 0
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
    if is_plain and not found:
        for shape, separator in _LAST_RESORT.items():
            if len(cells := _cells(text, outside, separator, 1)) > 1:
                return [_Split(cells, shape, is_sure=True)]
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


def list_tables(
    path: Path, lines: list[Line], unit: Literal["line", "paragraph"], table_rows: int = 0
) -> tuple[list[Table], list[Skipped]]:
    """Make tables of the entries. A heading that names a direction starts a new one.

    `table_rows` counts the rows in the document's real tables, beside which a list is unlikely.
    """
    rows = _rows(lines, unit == "line", table_rows)
    parts: list[tuple[str, list[Row]]] = [("", [])]
    skipped = []
    for line in lines:
        title = title_after(line, parts[-1][0]) if line not in rows else parts[-1][0]
        if status_in_title(title) != status_in_title(parts[-1][0]):
            parts.append((title, []))
        if line in rows:
            if rows[line]:
                parts[-1][1].append((line.number, rows[line]))
        elif direction := _direction(line):
            parts.append((title, [(line.number, direction)]))
        elif status_in_title(title) and not _is_heading(line) and _is_bare_term(line):
            is_kept = status_in_title(title) == "keep"
            parts[-1][1].append((line.number, [line.text] if is_kept else ["", line.text]))
        else:
            reason = "a heading" if _is_heading(line) else "prose, or no term with a translation"
            skipped.append(Skipped(f"{path}, {unit} {line.number}", line.text.strip(), reason))
    tables = [Table(path, partial(iter, body), unit=unit, title=t) for t, body in parts if body]
    return tables, skipped


def title_after(line: Line, title: str) -> str:
    """Follow the section's title. A letter of the alphabet does not end it."""
    return line.text if _is_heading(line) and len(line.text.strip()) > 3 else title


def _is_heading(line: Line) -> bool:
    text = line.text.strip()
    is_announcement = " " in text and text[0].isupper() and bool(status_in_title(text))
    is_announcement = is_announcement and not re.search(r"\S\s*[:\t–]\s*[a-zà-ÿ]", text)
    return line.is_heading or text.startswith("# ") or len(text) == 1 or is_announcement


def _direction(line: Line) -> list[str]:
    is_short = len(line.text.split()) <= _MOST_WORDS_OF_A_HEADWORD
    names = direction_in(line.text) if is_short or _is_heading(line) else []
    # Among entries, "IT – TI" is one of them.
    is_entry = (
        names and len(names[0]) == 2 and not line.is_heading and "-".join(names) not in line.text
    )
    return [] if is_entry else names


def _rows(lines: list[Line], is_plain: bool, table_rows: int) -> dict[Line, list[str]]:
    """The cells of each line that is an entry, and none for a remark that joined the one before."""
    ways = [[] if _is_heading(n) or _direction(n) else _splits(n, is_plain) for n in lines]
    habits = Counter(_habit(split) for each in ways for split in each)
    chosen = [max(each, key=lambda s: habits[s.shape, False], default=None) for each in ways]
    candidates = sum(map(bool, ways))
    usual = {
        habit
        for habit, count in habits.items()
        if 4 * count >= table_rows + candidates
        and count >= (_FEWEST_FOR_A_HABIT if habit[1] else min(_FEWEST_FOR_A_HABIT, candidates))
    }
    is_pair = [False, *(bool(split and _is_pair(split)) for split in chosen), False]
    rows: dict[Line, list[str]] = {}
    earlier: list[str] = []
    for index, (line, split) in enumerate(zip(lines, chosen, strict=True)):
        if earlier and _join_remark(line, earlier):
            rows[line] = []
        elif split and _is_entry(split, usual, is_pair[index] + is_pair[index + 2]):
            rows[line] = earlier = split.cells
        else:
            earlier = []
    return rows or (_bare_words(lines) if not table_rows else {})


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
    is_definition = _is_sentence(rest)
    is_telling = not is_label(term) and (is_definition or _is_balanced(term, rest))
    return split.shape if is_telling else "", is_definition


def _is_entry(split: _Split, usual: set[_Habit], neighbours: int) -> bool:
    """Tell an entry from prose. `neighbours` counts the plain pairs next to it."""
    term, rest = split.cells[:2]
    is_usual, words = (split.shape, False) in usual, len(term.split())
    if split.is_sure or _is_pair(split):
        return _is_pair(split)
    if is_label(term):
        is_translated = split.shape != "colon" and rest.islower()
        return (neighbours == 2 or is_translated) and not _is_sentence(rest)
    is_like_a_pair = _is_balanced(term, rest) and not _is_sentence(rest)
    if split.shape == "bold" and ("bold", True) in usual:
        return True
    if words > _MOST_WORDS_OF_A_HEADWORD or _is_sentence(term):
        is_long_name = _is_balanced(term, rest) and not rest.endswith(tuple(".!?"))
        return (is_usual and neighbours == 2) or (is_long_name and (is_usual or neighbours > 0))
    # A sentence would start with a capital.
    if not term[0].isupper() or (split.shape, True) in usual:
        return True
    if is_like_a_pair:
        return is_usual or neighbours > 0
    return is_usual and (neighbours == 2 or words <= 3)


def _is_pair(split: _Split) -> bool:
    """Whether it is an entry whatever stands around it, which "Tone: formal" is not."""
    term, rest = split.cells[:2]
    if split.is_sure:
        # A table of contents may be typed by hand.
        is_page = rest.isdigit() and len(rest) < 4 and term[0].isupper() and not term[-1].isdigit()
        return not is_page and not (term.endswith(":") and is_label(term))
    return (
        len(term.split()) <= _MOST_WORDS_OF_A_HEADWORD
        and not is_label(term)
        and not _is_sentence(rest)
        and (not term[0].isupper() or (not rest[0].islower() and len(rest) < 3 * len(term)))
    )


def _is_balanced(term: str, rest: str) -> bool:
    return len(term) < 2 * len(rest) < 6 * len(term) + 12


def _is_sentence(text: str) -> bool:
    words = re.sub(r"\([^()]*\)", "", text).split()
    # The full stop after a short word may be an abbreviation's.
    stop = r"[.!?]$" if len(words) > 5 else r"\w{3}\W?[.!?]$"
    return len(words) > 14 or (len(words) > 2 and bool(re.search(stop, text[-9:])))


def _is_bare_term(line: Line) -> bool:
    return len(line.text.split()) <= _MOST_WORDS_OF_A_HEADWORD and not _is_sentence(line.text)


def _bare_words(lines: list[Line]) -> dict[Line, list[str]]:
    """Read terms with no translations, in a file that has nothing else."""
    if any(status_in_title(line.text) for line in lines if _is_heading(line)):
        return {}
    body = [line for line in lines if not _is_heading(line)]
    terms = list(filter(_is_bare_term, body))
    return {line: [line.text.strip()] for line in terms} if 2 * len(terms) > len(body) else {}
