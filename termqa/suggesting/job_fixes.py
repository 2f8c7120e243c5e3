"""Fixes and replacements for a whole job, and which of them may be written."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice, tee
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.search import spans_of_forms
from termqa.checks.checker import Checker
from termqa.decisions.making import edit_fault
from termqa.decisions.store import Store
from termqa.findings import Finding
from termqa.jobs.batches import refuse_too_long
from termqa.jobs.bulk_edits import save_as_a_step
from termqa.jobs.checking import Result, reopened
from termqa.jobs.saving import SaveResult
from termqa.jobs.setup import Setup
from termqa.jobs.workers import not_collecting, shared_out
from termqa.suggesting.fixes import Fix, Fixer, Order
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import Passage, passages_of
from termqa_importers.records import Document, Languages, Segment

_BATCH, _SEARCHED_AT_ONCE = 100, 2000
_NOT_CHOSEN = "its flag is not confirmed, and --term does not name its term"


class SegmentFix(Struct, frozen=True):
    """A segment's whole new translation, or None. `doubt` says why it is a `guess`.

    After a write, `written` is what went into the file, and `left` says why nothing did.
    """

    file: str
    segment: str
    source: str
    target: str
    fix: str | None
    guess: bool
    doubt: str
    terms: tuple[str, ...]
    written: str | None = None
    left: str = ""


class Fixes(Struct, frozen=True):
    """A job's fixes. If some were written, `termqa undo` takes them back by the name of `step`."""

    segments: list[SegmentFix]
    warnings: list[str]
    unchecked: list[InputError]
    saved: SaveResult | None = None
    step: str = ""


class _Proposal(Struct, frozen=True):
    """What is `shown` for a segment, and what a person has `chosen` of it."""

    passage: Passage
    terms: tuple[str, ...]
    shown: Fix | None
    chosen: Fix | None


@not_collecting()
def fixed(
    result: Result, setup: Setup, terms: Collection[str], write: bool, processes: int = 1
) -> Fixes:
    """Fix the alarms and the confirmed flags, or only those of some `terms`.

    To `write` saves the fixes of those terms, or with none named those of confirmed flags.
    """
    # A term that a segment lists for itself is wanted as it is, and not as a variant.
    notes = () if setup.banks.paths else ("variant",)
    flags = [
        f for f in result.findings if f.is_alarm or f.decision == "confirmed" or f.kind in notes
    ]
    warnings = result.warnings
    if terms:
        wanted = {term.casefold() for term in terms}
        flags = [flag for flag in flags if wanted & _names(flag)]
        named = set().union(*map(_names, flags))
        warnings += [
            f"No alarm is about the term “{t}”." for t in terms if t.casefold() not in named
        ]
    flagged, orders = _flagged(flags, result, setup), []
    for checker, passage, found in flagged:
        picked = [f for f in found if terms or f.decision == "confirmed"] if write else []
        orders.append((checker, Order(passage.segment, found)))
        orders.append((checker, Order(passage.segment, picked, with_guesses=False)))
    made, proposals = _carried_out(orders, result, setup, processes), []
    for (_, passage, found), (_, to_write), shown, chosen in zip(
        flagged, orders[1::2], made[::2], made[1::2], strict=True
    ):
        if to_write.findings and not chosen and shown and shown.guess:
            chosen = shown
        if shown or any(flag.check == "terms" for flag in found):
            names = tuple(dict.fromkeys(flag.term for flag in found))
            proposals.append(_Proposal(passage, names, shown, chosen))
    fixes = Fixes([], warnings, result.unchecked)
    return _completed(fixes, proposals, result.parts if write else None, setup)


def _names(flag: Finding) -> set[str]:
    """What a user may call a flag's term: its source, with or without “(v.)”, or its target."""
    plain = flag.term.removesuffix(" (v.)").removesuffix(" (n.)")
    return {name.casefold() for name in (flag.term, plain, *flag.expected)}


@not_collecting()
def replaced(
    files: Sequence[Path],
    setup: Setup,
    old: str,
    new: str,
    source_term: str,
    write: bool,
    processes: int = 1,
) -> Fixes:
    """Replace some words in all their forms, where the source has the `source_term` if any."""
    for name, text in {"OLD": old, "NEW": new, "--source-term": source_term or old}.items():
        if not any(map(str.isalnum, text)):
            raise InputError(name, "it has no word", "Give a word or a phrase")
    old, new = (" ".join(text.split()) for text in (old, new))
    parts, proposals = setup.parts(files), list[_Proposal]()
    # The bank is left out: it may well still prescribe the old words.
    fixers = cache(lambda languages: Fixer(Checker([], languages, checks=setup.checks)))

    def in_document(document: Document) -> Iterator[_Proposal]:
        languages = _languages_of(document, setup, source_term)
        batches, sent = tee(_searched(document, setup, source_term, languages))
        segments = ([passage.segment for passage in batch] for batch in sent)
        work = partial(fixers(languages).replace_in, old=old, new=new)
        done = shared_out(work, segments, list[Segment], dict[int, Fix | None], processes)
        for (_, made), batch in zip(done, batches, strict=True):
            yield from (_Proposal(batch[row], (old,), fix, fix) for row, fix in made.items())

    for part in parts:
        try:
            documents = filter(setup.takes, read_part(part, setup.selection))
            proposals += [proposal for document in documents for proposal in in_document(document)]
        except InputError as error:
            setup.fail(error)
    fixes = Fixes([], setup.warnings, list(setup.failures.values()))
    return _completed(fixes, proposals, parts if write else None, setup)


def _languages_of(document: Document, setup: Setup, source_term: str) -> Languages:
    setup.warn("job", *document.warnings)
    languages = setup.languages(document)
    if not languages.target or (source_term and not languages.source):
        cure = "Give them with --source-lang and --target-lang"
        raise InputError(document.name, "it does not name its languages", cure)
    return languages


def _searched(
    document: Document, setup: Setup, source_term: str, languages: Languages
) -> Iterator[list[Passage]]:
    """Give the segments in which words may be replaced, in batches."""
    passages = passages_of(document, setup.selection)
    kept = (p for p in passages if not setup.skip.leaves_out(p.segment) and not p.segment.fault)
    while batch := list(islice(kept, _SEARCHED_AT_ONCE)):
        setup.progress(f"Searching {document.name}: {batch[-1].position + 1:,} segments")
        for passage in batch:
            refuse_too_long(passage.segment, document)
        if source_term:
            sources = [passage.segment.source for passage in batch]
            batch = [batch[n] for n in spans_of_forms((source_term,), sources, languages.source)]
        yield batch


def _completed(
    fixes: Fixes, proposals: list[_Proposal], parts: Sequence[Part] | None, setup: Setup
) -> Fixes:
    """List the proposals, and with the job's `parts` write those that may be written."""
    if parts is None:
        return replace(fixes, segments=list(map(_listed, proposals)))
    pending = cache(_pending)
    obstacles = []
    for proposal in proposals:
        passage, store = proposal.passage, setup.stores.beside(proposal.passage.path)
        place = store.name_of(passage.path), passage.sheet, passage.segment.id
        has_edit = "it has an edit that is not saved yet" if place in pending(store) else ""
        obstacles.append(_obstacle(proposal) or has_edit)
    texts = {
        proposal.passage: proposal.chosen.text
        for proposal, obstacle in zip(proposals, obstacles, strict=True)
        if proposal.chosen and not obstacle
    }
    step, saved = save_as_a_step(texts, parts, setup) if texts else ("", SaveResult())
    kept = {(edit.file, edit.segment): edit.reason for edit in saved.kept}
    segments = []
    for proposal, obstacle in zip(proposals, obstacles, strict=True):
        passage = proposal.passage
        left = obstacle or kept.get((str(passage.path), passage.segment.id), "")
        segments.append(
            replace(_listed(proposal), written=None if left else texts[passage], left=left)
        )
    return replace(fixes, segments=segments, saved=saved, step=step)


def _pending(store: Store) -> set[tuple[str, str, str]]:
    return {(e.file, e.sheet, e.segment) for edits in store.unsaved().values() for e in edits}


def _obstacle(proposal: _Proposal) -> str:
    """Why a proposal is not to be written, if it is not."""
    if not proposal.chosen:
        return _NOT_CHOSEN if proposal.shown else "there is no fix"
    if proposal.chosen.guess:
        return "it is a guess"
    return edit_fault(proposal.passage.segment, proposal.chosen.text)


def _listed(proposal: _Proposal) -> SegmentFix:
    segment, fix = proposal.passage.segment, proposal.shown
    text, doubt = (fix.text, fix.doubt) if fix else (None, "")
    place = proposal.passage.file, segment.id, segment.source, segment.target
    return SegmentFix(*place, text, bool(doubt), doubt, proposal.terms)


def fixes_by_finding(result: Result, setup: Setup, processes: int = 1) -> dict[Finding, Fix]:
    """The fix of each alarm that has one."""
    alarms = [finding for finding in result.findings if finding.is_alarm]
    orders = [
        (checker, Order(passage.segment, [finding]))
        for checker, passage, findings in _flagged(alarms, result, setup)
        for finding in findings
    ]
    made = zip(orders, _carried_out(orders, result, setup, processes), strict=True)
    return {order.findings[0]: fix for (_, order), fix in made if fix}


def _flagged(
    findings: Iterable[Finding], result: Result, setup: Setup
) -> list[tuple[Checker, Passage, list[Finding]]]:
    """Read the segments that have some findings again, in the job's order."""
    by_document = defaultdict[int, dict[int, list[Finding]]](dict)
    for finding in findings:
        by_document[finding.document].setdefault(finding.position, []).append(finding)
    numbers, flagged = sorted(by_document), []
    documents = reopened([result.places[number] for number in numbers], setup.selection)
    for number, (place, document) in zip(numbers, documents, strict=True):
        checker = setup.checker(document)
        for passage in passages_of(document, setup.selection):
            if found := by_document[number].get(passage.position):
                segment = passage.segment
                if (found[0].source, found[0].target) != (segment.source, segment.target):
                    raise InputError(place.name, "it changed while it was being read", "Try again")
                flagged.append((checker, passage, found))
    return flagged


def _carried_out(
    orders: Sequence[tuple[Checker, Order]], result: Result, setup: Setup, processes: int
) -> list[Fix | None]:
    """Make the fix of each order. All files that have one checker share a fixer."""
    by_checker, findings = defaultdict(list), result.findings + result.hidden
    for number, (checker, order) in enumerate(orders):
        if order.findings:
            by_checker[checker].append(number)
    made: list[Fix | None] = []
    total = sum(map(len, by_checker.values()))
    for checker, numbers in by_checker.items():
        starts = range(0, len(numbers), _BATCH)
        batches = ([orders[n][1] for n in numbers[start : start + _BATCH]] for start in starts)
        work = Fixer(checker, findings).fix_each
        for _, fixes in shared_out(work, batches, list[Order], list[Fix | None], processes):
            made += fixes
            setup.progress(f"Fixing: {len(made):,} of {total:,}")
    by_number = dict(zip(chain(*by_checker.values()), made, strict=True))
    return list(map(by_number.get, range(len(orders))))
