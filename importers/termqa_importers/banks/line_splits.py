"""The ways to part a line into a term and its translation, and whether it is an entry at all."""

import re
from functools import cached_property

from msgspec import Struct

from termqa_importers.banks.labels import is_label
from termqa_importers.banks.lines import (
    MOST_WORDS_OF_A_TERM,
    Line,
    differ_in_script,
    is_sentence,
    is_term,
    length_in_words,
    without_bullet,
)
from termqa_importers.banks.style_phrases import as_words, in_any_language, style_phrases
from termqa_importers.banks.synonyms import outside_brackets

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
# As in "a = SLOPE(y;x)" and "x = CreateList(name)".
_CALL = re.compile(r"[A-Z][a-z]*+[A-Z]\w{0,40}+\([^)]{3}")
_SET_BY_HAND = ("tab", "leader", "bold")
_QUOTES = "\"'“„«‘ \xa0"
_TRIM = " \xa0\u202f\t,:–—-=→"
# A shape of line, and whether a sentence follows the term in it.
_Habit = tuple[str, bool]


class Split(Struct, dict=True):
    """A line cut into cells. Lines that look alike have one `shape`."""

    cells: list[str]
    shape: str
    is_sure: bool = False

    @cached_property
    def is_prose(self) -> bool:
        return _is_prose(self)

    @cached_property
    def is_tidy(self) -> bool:
        """Whether it has a term and a translation of about its size, and is no sentence."""
        term, rest = self.cells[:2]
        first = re.split(r"[;,(/|] ?(?=\S)", rest)[0]
        is_whole = not re.search(r"\w{3}\W?[.;…]$", self.cells[-1][-6:])
        is_alike = _is_balanced(term, first) or differ_in_script(term, first)
        return is_term(term) and is_term(first) and is_alike and is_whole and not self.is_prose

    @property
    def can_stand_alone(self) -> bool:
        """Whether it is an entry even with prose above and below it."""
        is_clause = self.cells[-1].endswith((".", ";")) or not self.cells[0][0].isalpha()
        return self.shape in _SET_BY_HAND or (self.is_tidy and not is_clause)

    def is_like(self, other: "Split") -> bool:
        """Whether two lines may be of one list. A sentence is not, beside terms in lower case."""
        is_whole = self.cells[0][0].isupper() and self.cells[-1].endswith(".")
        is_bare = other.cells[0][0].islower() and not other.cells[-1].endswith(".")
        return self.shape == other.shape and not (is_whole and is_bare)


def splits_of(line: Line, is_plain: bool) -> list[Split]:
    """The ways to part a line, the likeliest first."""
    start = len(line.text) - len(without_bullet(line.text))
    text, edge = line.text[start:].rstrip(), line.bold_edge - start
    outside = outside_brackets(text)
    for shape, separator in _SURE.items():
        if len(cells := _cells(text, text if shape == "tab" else outside, separator)) > 1:
            return [Split(cells, shape, is_sure=True)]
    found = [
        (place.start(), Split(cells, "bold" if edge > 0 else shape))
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
        is_between_words = not text[edge - 1 : edge + 1].isalpha() and outside[edge:].strip("_ ")
        return at_edge[:1] or ([Split(cells, "bold")] if all(cells) and is_between_words else [])
    for shape, separator in () if found else _LAST_RESORT.items():
        cells = _cells(text, outside, separator, 1)
        # In Word, prose has these too.
        if cells[1:] and (is_plain or all(map(is_term, cells))):
            return [Split(cells, shape, is_sure=is_plain)]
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


def habit_of(split: Split) -> _Habit:
    term, rest = split.cells[:2]
    is_definition = is_sentence(rest)
    is_telling = not is_label(term) and (
        is_definition or _is_balanced(term, rest) or differ_in_script(term, rest)
    )
    is_telling = is_telling and not split.is_prose
    return split.shape if is_telling else "", is_definition


def is_entry(split: Split, usual: set[_Habit], neighbours: int) -> bool:
    """Tell an entry from prose. `neighbours` counts the plain pairs next to it."""
    term, rest = split.cells[:2]
    is_usual, words = (split.shape, False) in usual, length_in_words(term)
    if split.is_prose:
        is_defined = split.shape == "bold" and ("bold", True) in usual and is_term(term)
        return is_defined or (neighbours == 2 and is_usual and is_term(term) and is_term(rest))
    if split.shape in _LAST_RESORT and not split.is_sure:
        return is_usual and neighbours > 0 and len(usual) == 1
    if split.is_sure or is_plain_pair(split):
        return is_plain_pair(split)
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


def _is_prose(split: Split) -> bool:
    """Whether its mark only parts two clauses: "Our readers are engineers – keep it simple"."""
    term, rest = split.cells[:2]
    if split.shape == "tab" or (is_sentence(term) and is_sentence(rest) and term[-1] in ".!?。"):
        return False
    if split.shape == "arrow" and _CALL.match(rest):
        return True
    label = term.partition(": ")[0]
    if label != term and is_label(label):
        return True
    if (
        (split.shape == "colon" or term[-1].isdigit())
        and not term.islower()
        and in_any_language("verdict").fullmatch(term)
    ):
        return True
    is_cut_short = length_in_words(term) > 2 * MOST_WORDS_OF_A_TERM or len(split.cells) > 2
    is_cut_short &= split.shape != "bold"
    if is_cut_short and not is_term(term) and term[-1] != "." and split.cells[-1][-1] == ".":
        return True
    if differ_in_script(term, rest):
        return "。" in rest and is_explained(split)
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
        (
            term.lstrip(_QUOTES)[:1].isupper()
            and (is_broken or as_words(phrases.grammar).match(rest))
        )
        or (rest.count(" ") > 1 and not is_sentence(rest) and as_words(phrases.prose).search(rest))
        for phrases in (style_phrases() if in_any_language("prose").search(words) else ())
        if as_words(phrases.prose).search(words)
    )


def is_explained(split: Split) -> bool:
    """Whether a sentence follows the term, and no translation comes before it."""
    term, rest = split.cells[:2]
    first = re.match(r".*?(?:\w{3}[.!](?= |$)|。|$)", rest)
    is_one_of_two = is_sentence(term) or length_in_words(term) > MOST_WORDS_OF_A_TERM
    if split.is_sure or is_one_of_two or not first or not is_sentence(first[0]):
        return False
    return rest.endswith("。") or (rest[0].isupper() and not re.search("[(;–]", first[0]))


def is_plain_pair(split: Split) -> bool:
    """Whether it is an entry whatever stands around it, which "Tone: formal" is not."""
    term, rest = split.cells[:2]
    if split.is_prose:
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


def is_stray(index: int, splits: list[Split | None], is_text: list[bool]) -> bool:
    """Whether a line only happens to have a mark, as entries come in company.

    `is_text` says which lines are running text, and not headings or the like.
    """
    split = splits[index]
    if not split or split.shape in _SET_BY_HAND:
        return False
    term, rest = split.cells[:2]
    if split.is_tidy and (not term[0].isupper() or differ_in_script(term, rest)):
        return False
    beside = [place for place in (index - 1, index + 1) if 0 <= place < len(splits)]
    if not any(is_text[place] for place in beside):
        return not is_term(term) and is_sentence(rest) and not is_sentence(term)
    others = [other for place in beside if (other := splits[place])]
    alike = sum(other.shape == split.shape for other in others)
    if not is_term(term):
        return alike < 2 and not (any(o.is_tidy for o in others) and _is_balanced(term, rest))
    near = splits[max(0, index - 2) : index] + splits[index + 1 : index + 3]
    has_peer = any(other and other.is_tidy and other.shape == split.shape for other in near)
    has_peer &= split.is_tidy or not term[0].isupper() or " " not in term
    is_at_an_edge = sum(is_text[place] for place in beside) < 2
    is_in_a_list = any(other.is_tidy for other in others) or alike + is_at_an_edge > 1
    return not (has_peer or is_in_a_list or (split.is_tidy and is_at_an_edge))
