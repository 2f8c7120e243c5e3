"""From a job's documents to its candidate terms, one pair of languages at a time."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct
from threadpoolctl import threadpool_limits

from termqa.analysis.extraction.candidates import Candidate, candidates_in
from termqa.analysis.extraction.corpus import Corpus
from termqa.analysis.extraction.english_grammar import grammar_of
from termqa.analysis.extraction.records import CandidateTerm, Example
from termqa.analysis.extraction.renderings import Counted, Renderings
from termqa.analysis.extraction.rivals import is_inconsistent, listed
from termqa.jobs.batches import refuse_too_long
from termqa.jobs.checking import Place, reopened
from termqa.jobs.setup import Setup
from termqa.jobs.workers import not_collecting
from termqa.matching.matcher import Matcher
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.records import Document, Languages

# The commonest words and phrases are judged: so many of each for a term that is asked for.
_JUDGED, _FEWEST_JUDGED = 2.5, 750


class _Job(Struct):
    """The different segments in one pair of languages, each with its first place and its count."""

    bank: Matcher | None
    rows: dict[tuple[str, str], int] = {}
    segments: list[Example] = []
    repeats: list[int] = []


def terms_of_parts(
    parts: Sequence[Part], setup: Setup, limit: int, processes: int = 1
) -> list[CandidateTerm]:
    """Extract a job's best terms, up to a `limit` for each pair of languages."""
    if limit < 1:
        raise InputError("--limit", f"{limit} is no number of terms", "Give 1 or more")
    found = [document for part in parts for document in read_part(part, setup.selection)]
    jobs = _read((d for d in found if len(found) == 1 or setup.takes(d)), setup)
    # What could not be read would be missing from every count.
    if failure := next(iter(setup.failures.values()), None):
        raise failure
    if not jobs:
        files = ", ".join(str(part.paths[0]) for part in parts)
        cure = "Check that it is the right file, and that no option leaves all of it out"
        raise InputError(files, "there is no source text", cure)
    for languages, job in jobs.items():
        if not _names_its_languages(job, languages):
            cure = "Give them with --source-lang and --target-lang"
            raise InputError(job.segments[0].file, "the job does not name its languages", cure)
    return _terms(jobs, setup, limit, processes)


def terms_of_places(
    places: Sequence[Place], setup: Setup, limit: int, processes: int = 1
) -> list[CandidateTerm]:
    """Do the same for a job that has been checked. One that names no languages has no terms."""
    jobs = _read((document for _, document in reopened(places, setup.selection)), setup)
    named = {pair: job for pair, job in jobs.items() if _names_its_languages(job, pair)}
    return _terms(named, setup, limit, processes)


def _names_its_languages(job: _Job, languages: Languages) -> bool:
    return bool(languages.source and (languages.target or not any(map(_translation, job.segments))))


def _read(documents: Iterable[Document], setup: Setup) -> dict[Languages, _Job]:
    jobs: dict[Languages, _Job] = {}
    for document in documents:
        setup.progress(f"Reading {document.name}")
        if setup.banks.paths:
            checker = setup.checker(document)
            job = jobs.setdefault(checker.languages, _Job(checker.source))
        else:
            setup.warn("job", *document.warnings)
            job = jobs.setdefault(setup.languages(document), _Job(None))
        # A name that the system could not decode has no place in JSON.
        name = document.name.encode(errors="replace").decode()
        for segment in document.segments():
            if segment.is_extra or not segment.is_for_translation or setup.skip.leaves_out(segment):
                continue
            row = job.rows.setdefault((segment.source, segment.target), len(job.rows))
            if row == len(job.segments):
                refuse_too_long(segment, document)
                job.segments.append(Example(name, segment.id, segment.source, segment.target))
                job.repeats.append(0)
            job.repeats[row] += 1
    return {languages: job for languages, job in jobs.items() if job.rows}


def _terms(
    jobs: dict[Languages, _Job], setup: Setup, limit: int, processes: int
) -> list[CandidateTerm]:
    terms: list[CandidateTerm] = []
    # The matrices are small, and threads would only get in one another's way.
    with threadpool_limits(1, "blas"):
        for languages, job in jobs.items():
            with not_collecting():
                terms += _terms_in(job, languages, setup, limit, processes)
    return terms


def _terms_in(
    job: _Job, languages: Languages, setup: Setup, limit: int, processes: int
) -> Iterable[CandidateTerm]:
    setup.progress("Finding terms. A language's first use takes some seconds")
    source = Corpus([segment.source for segment in job.segments], languages.source)
    grammar, repeats = grammar_of(source), np.array(job.repeats)
    judged = max(_FEWEST_JUDGED, int(_JUDGED * limit)) + (len(job.bank.terms) if job.bank else 0)
    candidates = _not_in(job.bank, candidates_in(grammar, repeats, judged))[:limit]
    setup.progress("Finding how the terms were translated")
    found: list[list[Counted]] = [[] for _ in candidates]
    targets = list(map(_translation, job.segments))
    translated = repeats * np.array(list(map(bool, targets)))
    if candidates and translated.any():
        found = Renderings(grammar, targets, languages, processes).of(candidates)
    for candidate, counted in zip(candidates, found, strict=True):
        rows = source.rows(candidate.places)
        renderings = listed(counted, job.segments, job.repeats, morphology(languages.target))
        yield CandidateTerm(
            candidate.text,
            int(repeats[rows].sum()),
            renderings,
            candidate.kind,
            is_inconsistent(candidate, renderings, int(translated[rows].sum())),
            renderings[0].examples[0] if renderings else job.segments[rows[0]],
            languages,
        )


def _translation(segment: Example) -> str:
    """A segment's target, unless it is a sentence that was copied and is not yet translated."""
    is_copy = segment.target == segment.source and segment.target.count(" ") > 2
    return "" if is_copy or segment.target.isspace() else segment.target


def _not_in(bank: Matcher | None, candidates: list[Candidate]) -> list[Candidate]:
    """Leave out those that are a form of a bank's term."""
    if not (bank and candidates):
        return candidates
    found = bank.find([candidate.text for candidate in candidates])
    lengths = np.array([len(candidate.text) for candidate in candidates])
    known = set(found.text[found.end - found.start == lengths[found.text]].tolist())
    return [candidate for number, candidate in enumerate(candidates) if number not in known]
