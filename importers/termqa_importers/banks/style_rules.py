"""Makes entries of the rules in a document's prose, and adds them to those of its tables."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec import Struct

from termqa_importers.banks.labels import direction_in, is_label, languages_in, status_in_title
from termqa_importers.banks.lines import Line, is_heading, is_term
from termqa_importers.banks.records import Entry, Term
from termqa_importers.banks.sentence_rules import Said, rules_in
from termqa_importers.banks.style_phrases import in_any_language
from termqa_importers.banks.style_settings import is_topic
from termqa_importers.languages import is_well_known, language_tag
from termqa_importers.records import Languages

_LABELLED = re.compile(r"([^:–\t“\"«„]{2,40}?)\s*(?::\s|\s–\s|\t)\s*(.+)", re.DOTALL)
_NO_ITEM = re.compile(r"[:：\t→=]|\s[-–—]\s")


class LineRules(Struct, frozen=True):
    """What a line says, the lines of its list below, and whether some of it was not understood."""

    said: list[Said]
    listed: list[Line]
    has_others: bool


def rules_by_line(lines: list[Line]) -> dict[Line, LineRules]:
    """Read the lines that have rules, or look as if they did."""
    found = {}
    for index, line in enumerate(lines):
        # A title such as "Do not translate" has a meaning that is no guess.
        announces = (line.is_heading or line.words.endswith(":")) and not status_in_title(line.text)
        below = map(lines.__getitem__, range(index + 1, len(lines)))
        listed = list(takewhile(_is_item, below)) if announces else []
        terms = [item.words.rstrip(",;.") for item in listed]
        ending = ":" if listed and not line.words.endswith(":") else ""
        readings = [rules_in(text + ending, terms) for text in _wordings(line)]
        said, has_others = max(readings, key=lambda reading: (len(reading[0]), reading[1]))
        if said or (has_others and not line.is_heading):
            is_used = any(terms in (each.kept, each.wrong) for each in said)
            found[line] = LineRules(said, listed if is_used else [], has_others)
    return found


def _is_item(line: Line) -> bool:
    is_plain = not (is_heading(line) or line.is_bold or _NO_ITEM.search(line.words))
    return is_plain and is_term(line.words)


def _wordings(line: Line) -> Iterator[str]:
    """The ways to read a line: with italics for quotes, and without a label such as "Note:"."""
    for text in filter(None, [line.cited, line.words]):
        yield text
        labelled = _LABELLED.fullmatch(text)
        if (
            labelled
            and labelled[1][0].isupper()
            and (is_label(labelled[1]) or is_topic(labelled[1]))
        ):
            yield labelled[2]


def entries_of(said: Said, location: str) -> list[Entry]:
    if said.kept:
        return [Entry(location, (Term(name, "keep", guessed=True),), ()) for name in said.kept]
    target = (
        *(Term(text, guessed=True) for text in said.right),
        *(Term(text, "forbidden", guessed=True) for text in said.wrong),
    )
    # "Write iPhone, not Iphone" is about capitals, and bans no word.
    spellings = {text.casefold(): text for text in said.right}
    if all(text.casefold() in spellings for text in said.wrong) and not said.source and said.wrong:
        names = [Term(text, "keep", guessed=True, is_case_sensitive=True) for text in said.right]
        return [Entry(location, (name,), ()) for name in names]
    target = tuple(
        t for t in target if t.status == "preferred" or t.text.casefold() not in spellings
    )
    return [Entry(location, tuple(map(Term, said.source)), target)]


def languages_of_title(lines: list[Line]) -> Languages:
    """Read "Glossary EN-FR", or "French style guide", which is about translations into French."""
    for line in islice(lines, 2):
        if is_term(line.text) or line.is_heading:
            if direction_in(line.text):
                return languages_in(line.text)
            is_about_style = in_any_language("style_note").search(line.text)
            words = re.findall(r"(?<!from )\b\w{4,}", line.text) if is_about_style else []
            tags = {tag for tag in map(language_tag, words) if is_well_known(tag)}
            if len(tags) == 1:
                return Languages("", *tags)
    return Languages()
