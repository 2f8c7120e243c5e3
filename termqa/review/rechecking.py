"""Checks the segments again that new decisions on terms concern, while the review goes on."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from itertools import chain, islice
from typing import TypeVar

from termqa.analysis.search import spans_of_forms
from termqa.checks.checker import Checker
from termqa.decisions.records import Exemption
from termqa.findings import Finding
from termqa.jobs.instead import with_instead
from termqa.jobs.setup import Setup
from termqa.review.job import Held, Job, Unit
from termqa.review.state import Review, changed_between

_Item = TypeVar("_Item")
# The seconds of work between two keys.
_SLICE = 0.01

# For each segment, the translation that was checked, and its findings.
_Found = dict[Unit, tuple[str, list[Finding]]]


async def between_keys(items: Iterable[_Item]) -> AsyncIterator[_Item]:
    """Go through items that take a while in all, and let the keys be answered meanwhile."""
    resumed = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - resumed > _SLICE:
            await asyncio.sleep(_SLICE / 5)
            resumed = time.monotonic()


async def recheck(review: Review) -> None:
    job = review.job
    while (held := review.held) is not review.checked_with:
        try:
            if held.on_entries != review.checked_with.on_entries:
                setup = job.setup.afresh()
                checkers, found = await asyncio.to_thread(_with_new_entries, review, held, setup)
                job.setup.compiled, job.banks = setup.compiled, setup.loaded_banks()
            else:
                checkers, found = await asyncio.to_thread(_checked, review, held, job.checkers)
            job.checkers = checkers
            async for unit, (text, findings) in between_keys(found.items()):
                now = findings if text == unit.text else with_instead(job.check(unit, unit.text))
                review.take_findings(unit, now, is_edit=False)
        finally:
            review.settle(held)


def _with_new_entries(review: Review, held: Held, setup: Setup) -> tuple[list[Checker], _Found]:
    checkers = [setup.checker(document) for document in review.job.documents]
    setup.loaded_banks()
    return _checked(review, held, checkers)


def _checked(review: Review, held: Held, checkers: list[Checker]) -> tuple[list[Checker], _Found]:
    """Check with new checkers, since each serves one thread at a time."""
    job, pairs = review.job, list(zip(checkers, held.on_terms, strict=True))
    new = {pair: pair[0].under(pair[1]) for pair in set(pairs)}
    checkers = [new[pair] for pair in pairs]
    texts = {unit: unit.text for unit in _concerned(review, held, checkers)}
    found = {u: (t, job.checked_by(u, t, checkers[u.document])) for u, t in texts.items()}
    # Those of one term are aligned together, as they support one another.
    unknown = [findings for u, (_, findings) in found.items() if not review.are_known(u, findings)]
    aligned = iter(with_instead(list(chain(*unknown))))
    for findings in unknown:
        findings[:] = islice(aligned, len(findings))
    return checkers, found


def _concerned(review: Review, held: Held, checkers: list[Checker]) -> list[Unit]:
    job, changed = review.job, changed_between(review.checked_with, held)
    pairs = set(zip(job.checkers, checkers, strict=True))
    concepts = {
        concept
        for old, new in pairs
        if old.concepts is not new.concepts
        for concept in set(old.concepts) ^ set(new.concepts)
    }
    terms = (
        *(d.term for d in changed if not isinstance(d, Exemption)),
        *(c.name for c in concepts),
    )
    names = [decision.name for decision in changed if isinstance(decision, Exemption)]
    return [
        *(job.unit_of(f) for f in list(review.flags.values()) if f.term.startswith(terms)),
        *(unit for unit in _having(job, names, is_source=True) if unit.flags),
        *_having(job, [c.source for c in concepts if c.source], is_source=True),
        *_having(job, [t for c in concepts if not c.source for t in c.forbidden], is_source=False),
    ]


def _having(job: Job, terms: list[str], is_source: bool) -> Iterable[Unit]:
    for languages in {place.languages for place in job.result.places} if terms else ():
        units = [
            unit
            for unit in job.units
            if job.place(unit).languages == languages
            and not job.setup.skip.leaves_out(unit.passage.segment)
        ]
        texts = [unit.source if is_source else unit.text for unit in units]
        tag = languages.source if is_source else languages.target
        yield from (units[row] for row in spans_of_forms(tuple(terms), texts, tag))
