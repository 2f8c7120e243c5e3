"""A review's slow work. Each function may run in another thread, and changes no item there."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from termqa.checks.checker import Checker
from termqa.decisions.applying import as_decided
from termqa.decisions.records import Exemption, TermDecision
from termqa.findings import Finding
from termqa.jobs.checking import check_job
from termqa.jobs.saving import SaveResult, save_edits
from termqa.review.concordance import concordance
from termqa.review.records import Unit
from termqa.review.session import Review


class Recheck(Struct, frozen=True):
    """The segments that some decisions on terms concern, each with the text that was checked."""

    decisions: list[TermDecision]
    checkers: list[Checker]
    findings: list[tuple[Unit, str, list[Finding]]]

    def taken_in(self, review: Review) -> Iterator[None]:
        """Pauses after each segment, so that a screen can answer keys in between."""
        review.checkers, review.checked_with = self.checkers, self.decisions
        for unit, text, findings in self.findings:
            current = findings if text == unit.text else review.findings(unit, unit.text)
            review.take_findings(unit, current)
            yield


def needs_recheck(review: Review) -> bool:
    return set(review.on_terms) != set(review.checked_with)


def recheck(review: Review) -> Recheck:
    """A checker serves one thread at a time, so this makes new ones."""
    job, decisions = review.job, review.on_terms
    by_languages = {
        languages: Checker(as_decided(concepts, decisions, languages), languages, own_terms=False)
        for languages, concepts in job.setup.concepts.items()
    }
    checkers = [by_languages[place.languages] for place in job.result.places]
    changed = set(decisions) ^ set(review.checked_with)
    names = {own.name if isinstance(own, Exemption) else own.term for own in changed}
    terms = [(name, languages) for name in names for languages in by_languages]
    units = [item.unit for term in terms for item in list(review.terms.get(term, ()))]
    units += [line.unit for term in terms for line in concordance(job, term)]
    texts = {
        unit: unit.text
        for unit in units
        if unit.text.strip() and not job.setup.skip.leaves_out(unit.passage.segment)
    }
    found = [(u, text, job.findings(u, text, checkers[u.place])) for u, text in texts.items()]
    return Recheck(decisions, checkers, found)


def save(review: Review) -> SaveResult:
    """Write the job's unsaved edits into its files."""
    job, result = review.job, SaveResult()
    edited = list(review.edited)
    for part in dict.fromkeys(job.place(unit).part for unit in edited):
        # An edit that was made under the file's earlier name is found only if that is asked for.
        is_renamed = any(
            unit.edit and unit.edit.file != review.ledger.edit(unit, "").file
            for unit in edited
            if job.place(unit).part == part
        )
        own = save_edits(part.paths, job.setup.banks.decisions, takes_orphans=is_renamed)
        result.saved += own.saved
        result.kept += own.kept
        result.backups += own.backups
    return result


def report(review: Review, path: Path) -> Path:
    from termqa.reporting.compiling import compiled
    from termqa.reporting.writing import refuse_to_lose_work, write_report

    job, setup = review.job, review.job.fresh_setup()
    refuse_to_lose_work(path)
    result = check_job(job.files, setup, processes=1)
    result = result.with_findings(job.memory.lowered(result.findings) + result.dismissed)
    write_report(path, compiled(result, setup, job.memories, processes=1), setup)
    return path
