"""Carries the decisions on a segment's flags over to its new translation, outside a review.

A decision is tied to a text, so to correct one flag would otherwise cost those on the others.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from msgspec import UNSET
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.decisions.applying import (
    is_about,
    offset_of,
    on_standing_text,
    untouched,
    untouched_by_its_words,
)
from termqa.decisions.records import Judgement, composed, new_id
from termqa.decisions.store import Entries, Store, record
from termqa.findings import Finding
from termqa.jobs.instead import with_instead
from termqa.jobs.setup import Setup
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import Passage
from termqa_importers.records import Selection

# A segment, a translation that decisions were made on, and the one that takes its place.
Rewording = tuple[Passage, str, str]


def carry_over(
    rewordings: Iterable[Rewording], parts: Sequence[Part], setup: Setup, but: Collection[str] = ()
) -> None:
    """Decide again on the flags that were left as they were, `but` for decisions with these ids."""
    standing = cache(_by_texts)
    checkers = cache(lambda selection: dict(_checkers(parts, selection, setup)))
    banks = [path.name for path in setup.banks.paths if "terms" in setup.checks]
    carried: dict[object, tuple[Store, Judgement]] = {}
    for passage, old, new in rewordings:
        store, source = setup.stores.beside(passage.path), passage.segment.source
        made = [j for j in standing(store)[composed(source, old)] if j.id not in but]
        if old == new or not made:
            continue
        checker = checkers(passage.selection).get((passage.path, passage.sheet, passage.languages))
        after = _findings(checker, passage, new)
        # As a rule the flag that was decided on has gone, and there is nothing to align.
        left = {(f.kind, f.term) for f in after} & {(j.finding, j.term) for j in made}
        before = with_instead(_findings(checker, passage, old)) if left else []
        for judgement in made:
            has_bank = checker and (not judgement.bank or any(map(judgement.is_for, banks)))
            copy = None if has_bank else untouched_by_its_words(judgement, new)
            copy = copy or _carried(judgement, new, before, after)
            if copy and not any(_outranks(j, copy) for j in standing(store)[composed(source, new)]):
                carried[store, copy.subject] = store, replace(copy, id=new_id(), step=UNSET)
    record(Entries(carried.values()))


def _by_texts(store: Store) -> defaultdict[tuple[str, ...], list[Judgement]]:
    judgements = defaultdict(list)
    for judgement in on_standing_text(store):
        if not judgement.implied_by:
            judgements[judgement.texts[2:]].append(judgement)
    return judgements


def _checkers(
    parts: Sequence[Part], selection: Selection, setup: Setup
) -> Iterator[tuple[object, Checker]]:
    """A file or a bank that cannot be read keeps no edit from being saved."""
    for part in parts:
        with suppress(InputError):
            for document in read_part(part, selection):
                yield (document.path, document.sheet, document.languages), setup.checker(document)


def _findings(checker: Checker | None, passage: Passage, text: str) -> list[Finding]:
    if not checker:
        return []
    segment = replace(passage.segment, target=text)
    found = checker.findings(segment, text)
    return [f.in_segment(segment, passage.file, checker.languages, 0, 0) for f in found]


def _carried(
    judgement: Judgement, text: str, before: list[Finding], after: list[Finding]
) -> Judgement | None:
    """A query hides nothing, so it goes along even where its flag cannot be followed."""
    flag = next((flag for flag in before if is_about(judgement, flag)), None)
    same = flag and untouched(flag, after)
    if not same and judgement.is_real is not None:
        return None
    offset = offset_of(same) if same else None
    return replace(judgement, target=text, offset=offset)


def _outranks(other: Judgement, copy: Judgement) -> bool:
    """Whether a decision that the new text has already is later than a copy, or says the same."""
    is_same = (other.is_real, other.reason) == (copy.is_real, copy.reason)
    return other.subject == copy.subject and (is_same or other.at > copy.at)
