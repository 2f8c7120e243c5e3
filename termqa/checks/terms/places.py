"""Where an entry for an affix or a label applies: -like, anti-, "Note:", a menu item."""

import re

from termqa.banks.concepts import Concept
from termqa.banks.readings import COLONS, bounds_of
from termqa.checks.sides import Side
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.words.markup import TAG, mask
from termqa.words.tokens import is_hyphen

_WORD = re.compile(r"[^\W_]")


def is_in_its_place(concept: Concept, occurrence: Occurrence, source: Side) -> bool:
    masked = mask(source.text)
    before = masked[: occurrence.start].rstrip(TAG)
    after = masked[occurrence.end :].lstrip(TAG)
    if concept.is_label:
        is_first = not _WORD.search(before) or before.rstrip().endswith(COLONS)
        return is_first and not _WORD.search(after)
    opening, closing = bounds_of(concept.source, concept.allowed)
    if closing == ":":
        return after.lstrip().startswith(COLONS) or not _WORD.search(before + after)
    sides = ((opening, before[-1:]), (closing, after[:1]))
    is_closed_up = occurrence.fit == Fit.COMPOUND
    return all(is_hyphen(c) or (is_closed_up and c.isalpha()) for bound, c in sides if bound)
