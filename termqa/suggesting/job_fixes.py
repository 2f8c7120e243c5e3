"""Fixes and replacements for a whole job, and which of them may be written."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.decisions.making import edit_fault
from termqa.decisions.store import Store
from termqa.findings import Finding
from termqa.jobs.batches import refuse_too_long
from termqa.jobs.bulk_edits import save_as_a_step
from termqa.jobs.checking import Result, reopened
from termqa.jobs.saving import SaveResult
from termqa.jobs.setup import Setup
from termqa.matching.matcher import Matcher
from termqa.suggesting.fixes import Fix, Fixer
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import Passage, passages_of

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


def fixed(result: Result, setup: Setup, terms: Collection[str], write: bool) -> Fixes:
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
    proposals = []
    for fixer, passage, found in _flagged(flags, result, setup):
        shown = fixer.fix_all(passage.segment, found)
        picked = [f for f in found if terms or f.decision == "confirmed"] if write else []
        chosen = fixer.fix_all(passage.segment, picked, with_guesses=False)
        if picked and not chosen and shown and shown.guess:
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


def replaced(
    files: Sequence[Path], setup: Setup, old: str, new: str, source_term: str, write: bool
) -> Fixes:
    """Replace some words in all their forms, where the source has the `source_term` if any."""
    for name, text in {"OLD": old, "NEW": new, "--source-term": source_term or old}.items():
        if not any(map(str.isalnum, text)):
            raise InputError(name, "it has no word", "Give a word or a phrase")
    old, new = (" ".join(text.split()) for text in (old, new))
    parts, proposals = setup.parts(files), list[_Proposal]()
    for part in parts:
        try:
            proposals += list(_replacements(part, setup, old, new, source_term))
        except InputError as error:
            setup.fail(error)
    fixes = Fixes([], setup.warnings, list(setup.failures.values()))
    return _completed(fixes, proposals, parts if write else None, setup)


def _replacements(
    part: Part, setup: Setup, old: str, new: str, source_term: str
) -> Iterator[_Proposal]:
    for document in filter(setup.takes, read_part(part, setup.selection)):
        setup.warn("job", *document.warnings)
        setup.progress(f"Searching {document.name}")
        languages = setup.languages(document)
        if not languages.target or (source_term and not languages.source):
            cure = "Give them with --source-lang and --target-lang"
            raise InputError(document.name, "it does not name its languages", cure)
        passages = passages_of(document, setup.selection)
        kept = [p for p in passages if not setup.skip.leaves_out(p.segment) and not p.segment.fault]
        for passage in kept:
            refuse_too_long(passage.segment, document)
        kept = _having(old, languages.target, kept, [p.segment.target for p in kept])
        if source_term:
            kept = _having(source_term, languages.source, kept, [p.segment.source for p in kept])
        # The bank is left out: it may well still prescribe the old words.
        fixer = Fixer(Checker([], languages, checks=setup.checks))
        for passage in kept:
            fix = fixer.replace(passage.segment, old, new)
            if fix or fixer.has_to_replace(passage.segment.target, old, new):
                yield _Proposal(passage, (old,), fix, fix)


def _having(term: str, tag: str, passages: list[Passage], texts: list[str]) -> list[Passage]:
    find, found = Matcher([term], morphology(tag)).find, []
    for start in range(0, len(texts), _SEARCHED_AT_ONCE):
        rows = find(texts[start : start + _SEARCHED_AT_ONCE]).text.tolist()
        found += [passages[start + row] for row in dict.fromkeys(rows)]
    return found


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


def fixes_by_finding(result: Result, setup: Setup) -> dict[Finding, Fix]:
    """The fix of each alarm that has one."""
    alarms = [finding for finding in result.findings if finding.is_alarm]
    return {
        finding: fix
        for fixer, passage, findings in _flagged(alarms, result, setup)
        for finding in findings
        if (fix := fixer.fix(passage.segment, finding))
    }


def _flagged(
    findings: Iterable[Finding], result: Result, setup: Setup
) -> Iterator[tuple[Fixer, Passage, list[Finding]]]:
    """Read the segments that have some findings again, in the job's order."""
    by_place = defaultdict(list)
    for finding in findings:
        by_place[finding.document, finding.position].append(finding)
    documents, done = {document for document, _ in by_place}, 0
    for number, (place, document) in enumerate(reopened(result.places, setup.selection)):
        fixer = Fixer(setup.checker(document), result.findings + result.hidden)
        passages = passages_of(document, setup.selection) if number in documents else ()
        flagged = ((p, found) for p in passages if (found := by_place.get((number, p.position))))
        while batch := list(islice(flagged, _BATCH)):
            setup.progress(f"Fixing: {done:,} of {len(by_place):,} segments")
            fixer.prepare(finding for _, found in batch for finding in found)
            done += len(batch)
            for passage, found in batch:
                if (found[0].source, found[0].target) != (
                    passage.segment.source,
                    passage.segment.target,
                ):
                    raise InputError(place.name, "it changed while it was being read", "Try again")
                yield fixer, passage, found
