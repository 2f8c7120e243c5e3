"""A whole job, from the names of its files to its figures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import replace

from termqa.analysis.counting import Counter, Counts, Tally
from termqa.analysis.figures import agreements, overview, term_figures
from termqa.analysis.methods import ExactMethod, Lacking, MorphologicalMethod, Prescription, Rows
from termqa.analysis.parallels import Parallel, parallels
from termqa.analysis.records import Figures, Hidden, Match, TermFigures
from termqa.analysis.reviews import Reviews
from termqa.banks.loading import open_banks
from termqa.jobs.checking import Result, no_source_text
from termqa.jobs.setup import Setup
from termqa.jobs.workers import shared_out
from termqa_importers.banks.records import BANS, Entry, Term
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part
from termqa_importers.records import Document, Languages

_CANDIDATES = 1000
_SHORTFALLS = ("missing", "near-miss", "not-kept", "variant", "fewer", "misaligned")
_CHANGING_COUNTS = ("accepted", "excepted", "corrected")

_ByTexts = dict[tuple[str, str], Lacking]


class Plan(Struct, frozen=True):
    """What to count: the translations in `columns`, or all, and those in parallel `files`."""

    match: Match = "morphological"
    columns: Sequence[str] = ()
    files: Mapping[str, Path] = {}


def study(
    parts: Sequence[Part], setup: Setup, plan: Plan, processes: int, checked: Result | None = None
) -> Figures:
    """Count a job's terms. If it has been `checked`, what that found is not worked out again."""
    if plan.files and len(parts) > 1:
        raise InputError("--translation", "the job has several files", "Compare one at a time")
    found = [(part, p) for part, own in _readable(parts, setup, plan).items() for p in own]
    found = [(part, p) for part, p in found if len(found) == 1 or setup.takes(p.first)]
    reviews = Reviews(setup.stores.of([p.first.path for _, p in found]), setup.banks.paths)
    tallies: dict[object, Tally] = {}
    lacking = _lacking_in(checked) if checked else {}
    # Files with one translation each are one corpus, whatever they head it.
    lone_names = [name for _, p in found if len(p.translations) == 1 for name in p.translations]
    damaged: dict[Part, InputError] = {}
    for part, parallel in found:
        names = list(parallel.translations) if len(parallel.translations) > 1 else lone_names[:1]
        tally = _tally_for(parallel.first, setup, plan.match, tallies)
        try:
            known = lacking.get(tally.languages, {})
            _count(parallel, names, tally, reviews, known, setup, processes)
        except InputError as error:
            damaged[part] = error
    if damaged:
        if all(part in damaged for part, _ in found):
            raise next(iter(damaged.values()))
        # What they had before the damage is in the tallies, so the others are counted anew.
        setup.fail(*damaged.values())
        return study([p for p in parts if p not in damaged], setup, plan, processes, checked)
    if not checked and not any(tally.segments for tally in tallies.values()):
        raise no_source_text(parts[0])
    setup.progress("Finding what was used instead")
    terms = [term for tally in tallies.values() for term in term_figures(tally, processes)]
    files = list(dict.fromkeys(_name_of(parallel) for _, parallel in found))
    return _figures(list(tallies.values()), terms, files, reviews, setup, plan.match)


def with_candidates(
    figures: Figures, parts: Sequence[Part], setup: Setup, processes: int
) -> Figures:
    """Give a job that has no terms to count those that its own text suggests."""
    from termqa.analysis.extraction.job import terms_of_parts

    # What could not be read is in the figures already, and must not stop the rest.
    if setup.failures:
        found = _readable(parts, setup, Plan()).items()
        parts = [part for part, own in found if any(_name_of(p) in figures.files for p in own)]
    return replace(
        figures, candidates=terms_of_parts(parts, setup.afresh(), _CANDIDATES, processes)
    )


def with_hidden(figures: Figures, result: Result) -> Figures:
    """Add what decisions hide in a check of the same job."""
    hidden = convert(result.hidden, list[Hidden], from_attributes=True)
    notices = (n.text for n in result.notices if n.kind in ("decision", "other bank"))
    warnings = list(dict.fromkeys([*figures.warnings, *notices]))
    return replace(figures, muted=result.muted, hidden=hidden, warnings=warnings)


def _tally_for(
    document: Document, setup: Setup, match: Match, tallies: dict[object, Tally]
) -> Tally:
    """Find a document's tally, which it shares with all that have the same terms."""
    if match == "exact":
        languages, prescriptions = _as_written(document, setup)
        key: object = tuple(prescriptions)
        if key not in tallies:
            tallies[key] = Tally(ExactMethod(prescriptions), languages)
        return tallies[key]
    checker = setup.checker(document)
    key = tuple(checker.concepts)
    if key not in tallies:
        tallies[key] = Tally(MorphologicalMethod(checker), checker.languages)
    return tallies[key]


def _as_written(document: Document, setup: Setup) -> tuple[Languages, list[Prescription]]:
    """List the terms as the banks write them, the first bank last so that it wins."""
    setup.warn("job", *document.warnings)
    banks, languages = open_banks(setup.banks, setup.languages(document))
    prescriptions = [
        Prescription(source.text, expected)
        for bank in reversed(banks.values())
        for entry in bank.entries
        for source in entry.source
        if source.status != "forbidden" and (expected := _expected(source, entry))
    ]
    if not banks and document.may_hold_terms:
        pairs = dict.fromkeys(pair for segment in document.segments() for pair in segment.terms)
        prescriptions = [Prescription(source, (target,)) for source, target in pairs]
    if not prescriptions:
        raise InputError(document.name, "there are no terms to count", "Name a bank with --terms")
    return languages, prescriptions


def _expected(source: Term, entry: Entry) -> tuple[str, ...]:
    if any(term.status == "keep" for term in entry.source + entry.target):
        return (source.text,)
    return tuple(term.text for term in entry.target if term.status not in BANS)


def _count(
    parallel: Parallel,
    names: list[str],
    tally: Tally,
    reviews: Reviews,
    lacking: _ByTexts,
    setup: Setup,
    processes: int,
) -> None:
    file, counter = _name_of(parallel), Counter(tally.method, names)
    batches = (_with_lacking(batch, lacking) for batch in parallel.batches(setup.skip))
    for batch, counts in shared_out(counter.counts, batches, Rows, Counts, processes):
        tally.add(file, names, batch, counts)
        reviews.meet(batch.sources, batch.targets)
        setup.progress(f"Counting {file}: {tally.segments:,} segments")


def _readable(parts: Sequence[Part], setup: Setup, plan: Plan) -> dict[Part, list[Parallel]]:
    """Open the parts. One that cannot be opened does not stop the others."""
    found, errors = {}, []
    for part in parts:
        try:
            found[part] = parallels(part, setup, plan.columns, plan.files)
        except InputError as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    setup.fail(*errors)
    return found


def _lacking_in(result: Result) -> dict[Languages, _ByTexts]:
    lacking: dict[Languages, _ByTexts] = defaultdict(lambda: defaultdict(list))
    for f in chain(result.findings, result.hidden):
        if f.source_span and f.kind in _SHORTFALLS and f.decision not in _CHANGING_COUNTS:
            lacking[f.languages][f.source, f.target].append(
                (f.source_span, f.found or f.instead or "")
            )
    return lacking


def _with_lacking(batch: Rows, lacking: _ByTexts) -> Rows:
    for targets in batch.targets if lacking else ():
        found = map(lacking.get, zip(batch.sources, targets, strict=True))
        batch.lacking.append({row: told for row, told in enumerate(found) if told})
    return batch


def _name_of(parallel: Parallel) -> str:
    """A name that the system could not decode has no place in JSON."""
    return parallel.first.name.encode(errors="replace").decode()


def _figures(
    tallies: list[Tally],
    terms: list[TermFigures],
    files: list[str],
    reviews: Reviews,
    setup: Setup,
    match: Match,
) -> Figures:
    terms.sort(key=lambda term: -term.instances)
    summary = overview(tallies, terms, match)
    setup.warn("store", *reviews.warnings)
    if summary.terms and not summary.terms_found:
        setup.warn("bank", "No term occurs in the source. Is the bank's direction right?")
    return Figures(
        summary,
        terms,
        agreements(tallies),
        [row for tally in tallies for row in tally.misaligned],
        reviews.figures(list(summary.percent), summary.segments),
        files,
        setup.warnings,
        list(setup.failures),
    )
