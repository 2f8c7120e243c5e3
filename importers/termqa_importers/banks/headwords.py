"""Entries that take several lines: a headword with its note below, or a record of fields."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from termqa_importers.banks.labels import direction_in, is_label, status_in_title
from termqa_importers.banks.lines import (
    FEWEST_FOR_A_HABIT,
    Line,
    differ_in_script,
    is_heading,
    is_sentence,
    is_term,
    length_in_words,
)
from termqa_importers.banks.style_settings import is_topic
from termqa_importers.banks.term_columns import read_bank_headings
from termqa_importers.header_row import TEXTS
from termqa_importers.tables import Row

# A term, its translation in brackets, and perhaps more after a mark.
_BRACKETED = re.compile(
    r"(?P<term>[^()（）\[\]【】:：\t→=–—]{1,80}(?:\([A-Z\d]{2,8}\) ?)?)[(（\[【]"
    r"(?P<translation>(?:[^()（）\[\]【】]|[(（][^()（）]{1,30}[)）]){1,90})[)）\]】]"
    r"(?:\s*[:：.–—-]?\s*(?P<rest>\S.*)?)"
)
_LANGUAGE_LABEL = re.compile(r"\A(?:[A-Z]{2} ?: ?|(?:англ|engl?|fr|dt|нем|рус)\. |英[语語文]：)")
# An acronym, a number, or a label such as "n.", "adj" or "сущ.".
_NO_TRANSLATION = re.compile(
    r"[A-Z\W\d]+s?|.*\d{2}.*|.*\w\.|[a-z]{1,2}|adj|adv|noun|verb|(?:see|cf)\b.*"
)
_SEPARATOR = re.compile(r"[:：\t→=]|\s[-–—>]\s")
_FIELD = re.compile(r"([^:：\t]{2,30}?)\s*(?:[:：]\s*|\t+)(\S.*)", re.DOTALL)


class Headwords(Struct):
    """The cells of each headword, with none for a line that belongs to one.

    The `prose` below them is never an entry. Of the `unsure`, nothing shows two languages.
    """

    rows: dict[Line, list[str]] = {}
    prose: set[Line] = set()
    unsure: list[Line] = []


def headwords_in(lines: list[Line]) -> Headwords:
    pairs = _with_brackets(lines) or _with_translation_below(lines)
    found = Headwords()
    if not pairs:
        return found
    cells: list[str] | None = None
    for index, line in enumerate(lines):
        if line in found.rows:
            continue
        if index in pairs:
            term, translation, note, length = pairs[index]
            found.rows[line] = cells = [term, translation, *filter(None, [note])]
            found.rows |= {below: [] for below in lines[index + 1 : index + length]}
            found.unsure += [] if differ_in_script(term, translation) else [line]
        elif is_heading(line) or (line.is_bold and is_term(line.words)):
            cells = []
        elif cells is not None and _is_prose_below(line):
            # A paragraph that was struck out may lie between.
            if len(cells) == 2 and line.number <= lines[index - 1].number + 1:
                cells.append(line.words)
                found.rows[line] = []
            else:
                found.prose.add(line)
        else:
            cells = None
    return found


def _is_prose_below(line: Line) -> bool:
    is_prose = is_sentence(line.words) or not _SEPARATOR.search(line.words)
    return is_prose and not line.bold_edge and "\t" not in line.words


# A term, its translation, its note, and the number of lines that they take.
_Pair = tuple[str, str, str, int]


def _may_be_headword(text: str) -> bool:
    is_title = is_label(text) or status_in_title(text) or direction_in(text)
    return (
        is_term(text)
        and not is_title
        and not (re.search("[，。]", text) or _SEPARATOR.search(text))
    )


def _with_brackets(lines: list[Line]) -> dict[int, _Pair]:
    """Find "drain plug (放油塞)". In one script, it has to be the way of the whole document."""
    found: dict[int, _Pair] = {}
    for index, line in enumerate(lines):
        if not (parts := _BRACKETED.fullmatch(line.words)) or status_in_title(line.words):
            continue
        term, rest = parts["term"].strip(), parts["rest"] or ""
        translation = _LANGUAGE_LABEL.sub("", parts["translation"].strip())
        is_set_off = line.bold_edge or re.match(r"\s*[:：.–—-]", line.words[parts.end(2) + 1 :])
        # The brackets are no remark if they alone are in another script: "밸브 (valve): 조절 장치".
        is_in_own_script = differ_in_script(term, translation) and not differ_in_script(term, rest)
        is_long = is_sentence(rest) or length_in_words(rest) > 4
        is_definition = is_set_off and (is_long or is_in_own_script)
        is_pair = _may_be_headword(term) and all(map(is_term, re.split("[;,；，]", translation)))
        # In “valve vanne (for pipes)” the bold type has already ended before the translation.
        is_pair &= not 0 < line.bold_edge < line.text.find(term) + len(term)
        if is_pair and (is_definition or not rest) and not _NO_TRANSLATION.fullmatch(translation):
            found[index] = term, translation, rest, 1
    others = sum(
        bool(_SEPARATOR.search(line.words)) and not is_sentence(line.words) for line in lines
    )
    peers = sum(bool(line.is_bold or line.bold_edge or line.is_heading) for line in lines)
    # What comes again and again is a subject, as in "bond (finance)".
    different = len({translation for _, translation, _, _ in found.values()})
    is_habit = different > 1 and 3 * len(found) > max(
        others, peers, 3 * (len(found) - different) * 2
    )
    is_habit &= different >= FEWEST_FOR_A_HABIT or all(
        lines[i].is_bold or lines[i].bold_edge for i in found
    )
    return {
        index: pair
        for index, pair in found.items()
        if (is_habit and not _is_title(lines, index, found))
        or (differ_in_script(*pair[:2]) and not lines[index].is_heading)
    }


def _is_title(lines: list[Line], index: int, found: dict[int, _Pair]) -> bool:
    """Whether a heading such as "Glossary (draft)" stands above the headwords, and is none."""
    last = lines[next(reversed(found))]
    return lines[index].is_heading and (not last.is_heading or (not index and 1 in found))


def _with_translation_below(lines: list[Line]) -> dict[int, _Pair]:
    """Find terms in bold or as headings, if most have their translation on the next line."""
    heads = [
        index
        for index, line in enumerate(lines[:-1])
        if (line.is_bold or line.is_heading) and len(line.words) > 1
    ]
    found: dict[int, _Pair] = {}
    for index in heads:
        term, below = lines[index].words, lines[index + 1]
        after = lines[index + 2 : index + 3]
        is_alone = all(n.is_bold or is_heading(n) or not is_term(n.words) for n in after)
        is_plain = not (below.is_bold or is_heading(below) or _SEPARATOR.search(term + below.words))
        is_pair = _may_be_headword(term) and is_term(below.words) and not is_topic(term)
        if is_alone and is_plain and is_pair and not below.words.endswith((".", "。")):
            found[index] = term, below.words, "", 2
    return found if len(found) >= FEWEST_FOR_A_HABIT and 2 * len(found) > len(heads) else {}


def is_field_of_a_term(label: str) -> bool:
    """Whether a label names a side, as "English", "FR" and "Term" do."""
    return len(label) < 30 and read_bank_headings([label], [])[0].role in TEXTS


def records_in(lines: list[Line]) -> tuple[list[Row], set[Line]]:
    """Make a table of entries that are written "EN: valve", "FR: vanne", "Note: …".

    Returns its rows, of which the first is the header, and the lines that they were made of.
    """
    fields = [
        (line, found[1], found[2]) for line in lines if (found := _FIELD.fullmatch(line.words))
    ]
    counts = Counter(label for _, label, _ in fields)
    sides = [label for label, count in counts.items() if count > 1 and is_field_of_a_term(label)]
    if len(sides) < 2:
        return [], set()
    others = [c.heading for c in read_bank_headings([*counts][:200], []) if c.role != "other"]
    labels = list(dict.fromkeys([*sides, *(label for label in others if label in counts)]))
    labels = [label for label in labels if label in sides or not is_field_of_a_term(label)]
    first = next(index for index, field in enumerate(fields) if field[1] in sides)
    taken = [field for field in fields[first:] if field[1] in labels]
    rows = [
        (number, [record.get(label, "") for label in labels])
        for number, record in _records(taken, sides)
    ]
    return [(rows[0][0] - 1, labels), *rows], {line for line, _, _ in taken}


def _records(
    fields: list[tuple[Line, str, str]], sides: list[str]
) -> Iterator[tuple[int, dict[str, str]]]:
    """A record ends where one of its sides comes again, or the first side does."""
    number, record = 0, dict[str, str]()
    for line, label, text in fields:
        if record and (label == sides[0] or (label in sides and label in record)):
            yield number, record
            record = {}
        number = number if record else line.number
        record[label] = "; ".join(filter(None, [record.get(label), text]))
    yield number, record
