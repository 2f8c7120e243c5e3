"""Lists of terms among headings and prose, made into tables."""

import re
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Literal

from termqa_importers.banks.labels import is_label, is_remark_label
from termqa_importers.banks.list_lines import Line, Split, splits
from termqa_importers.languages import is_well_known, language_tag
from termqa_importers.records import Skipped
from termqa_importers.tables import Row, Table

_DIRECTION = re.compile(r"(?=\b(\w{4,})\s*(?:[-–—→>/]+|\s(?:to|into|vers|a)\s)\s*(\w{4,}))")
_MOST_WORDS_OF_A_HEADWORD = 6
# A list with fewer lines of one shape has no usual shape.
_FEWEST_FOR_A_HABIT = 3

# A shape of line, and whether a sentence follows the term in it.
_Habit = tuple[str, bool]


def list_tables(
    path: Path, lines: list[Line], unit: Literal["line", "paragraph"], table_rows: int = 0
) -> tuple[list[Table], list[Skipped]]:
    """A heading that names a direction starts a new table, as its header.

    `table_rows` counts the rows in the document's real tables, beside which a list is unlikely.
    """
    rows = _rows(lines, unit == "line", table_rows)
    parts: list[list[Row]] = [[]]
    skipped = []
    for line in lines:
        if line in rows:
            parts[-1] += [(line.number, rows[line])] if rows[line] else []
        elif direction := _direction(line):
            parts.append([(line.number, direction)])
        else:
            reason = "a heading" if _is_heading(line) else "prose, or no term with a translation"
            skipped.append(Skipped(f"{path}, {unit} {line.number}", line.text.strip(), reason))
    return [Table(path, partial(iter, part), unit=unit) for part in parts if part], skipped


def _is_heading(line: Line) -> bool:
    return line.is_heading or line.text.startswith("# ") or len(line.text.strip()) == 1


def _direction(line: Line) -> list[str]:
    """The languages of a heading such as "Glossary, French–English"."""
    if _is_heading(line) or len(line.text.split()) <= _MOST_WORDS_OF_A_HEADWORD:
        for names in _DIRECTION.findall(line.text[:200]):
            tags = set(map(language_tag, names))
            if len(tags) == 2 and all(map(is_well_known, tags)):
                return list(names)
    return []


def _rows(lines: list[Line], is_plain: bool, table_rows: int) -> dict[Line, list[str]]:
    """The cells of each line that is an entry, and none for a remark that joined the one before."""
    ways = [[] if _is_heading(n) or _direction(n) else splits(n, is_plain) for n in lines]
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
        if split and _is_entry(split, usual, is_pair[index] + is_pair[index + 2]):
            rows[line] = earlier = split.cells
        elif split and earlier and is_remark_label(split.cells[0].rstrip(": ")):
            rows[line] = []
            earlier += split.cells[1:]
        else:
            earlier = []
    return rows or (_bare_words(lines) if not table_rows else {})


def _habit(split: Split) -> _Habit:
    term, rest = split.cells[:2]
    is_definition = _is_sentence(rest)
    is_telling = not is_label(term) and (is_definition or _is_balanced(term, rest))
    return split.shape if is_telling else "", is_definition


def _is_entry(split: Split, usual: set[_Habit], neighbours: int) -> bool:
    """`neighbours` counts the lines next to it that are plainly pairs."""
    term, rest = split.cells[:2]
    is_usual, words = (split.shape, False) in usual, len(term.split())
    if _is_pair(split):
        return True
    if is_label(term):
        return neighbours == 2 and not _is_sentence(rest)
    is_like_a_pair = _is_balanced(term, rest) and not _is_sentence(rest)
    if split.shape == "bold" and ("bold", True) in usual:
        return True
    if words > _MOST_WORDS_OF_A_HEADWORD or _is_sentence(term):
        return is_usual and (neighbours == 2 or is_like_a_pair)
    # A sentence would start with a capital.
    if not term[0].isupper() or (split.shape, True) in usual:
        return True
    if is_like_a_pair:
        return is_usual or neighbours > 0
    return is_usual and (neighbours == 2 or words <= 3)


def _is_pair(split: Split) -> bool:
    """Whether it is an entry whatever stands around it, which "Tone: formal" is not."""
    term, rest = split.cells[:2]
    if split.is_sure:
        return not (term.endswith(":") and is_label(term))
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


def _bare_words(lines: list[Line]) -> dict[Line, list[str]]:
    """A list of terms with no translations, such as names to keep."""
    lines = [line for line in lines if not _is_heading(line)]
    short = [line for line in lines if len(line.text.split()) <= _MOST_WORDS_OF_A_HEADWORD]
    terms = [line for line in short if not _is_sentence(line.text)]
    return {line: [line.text.strip()] for line in terms} if 2 * len(terms) > len(lines) else {}
