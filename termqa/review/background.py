"""A review's slow work. Each function may run in another thread, and changes no item there."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import Struct

from termqa.analysis.renderings import Case, words_used
from termqa.analysis.usage import Prescription
from termqa.checking.checker import Checker
from termqa.checking.findings import Finding
from termqa.checking.job import check_job
from termqa.checking.judged import as_decided
from termqa.decisions.records import Exemption, TermDecision
from termqa.editing.saving import SaveResult, save_edits
from termqa.review.concordance import concordance
from termqa.review.records import Item, Unit
from termqa.review.session import Review

_MOST_USUAL = 4000


class Recheck(Struct, frozen=True):
    """The segments that some decisions on terms concern, each with the text that was checked."""

    decisions: list[TermDecision]
    checkers: list[Checker]
    findings: list[tuple[Unit, str, list[Finding]]]

    def taken_in(self, review: Review) -> Iterator[None]:
        """Pauses after each segment, so that a screen can answer keys in between."""
        review.checkers, review.checked_with = self.checkers, self.decisions
        for unit, text, findings in self.findings:
            review.take_findings(
                unit, findings if text == unit.text else review.findings(unit, unit.text)
            )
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


def find_renderings(review: Review) -> Callable[[], None]:
    """What was used instead, for the flags that point at no words."""
    job = review.job
    named: list[tuple[Item, str]] = []
    for languages in {place.languages for place in job.result.places}:
        items = defaultdict(list)
        for item in job.items:
            if item.finding.languages == languages and item.finding.kind == "missing":
                items[Prescription(item.finding.term, item.finding.expected)].append(item)
        units = (unit for unit in job.units if job.place(unit).languages == languages)
        usual = [(unit.source, unit.text) for unit in units if unit.text][:_MOST_USUAL]
        cases = {term: list(map(_case, own)) for term, own in items.items()}
        for term, used in words_used(cases, usual, languages).items():
            named += zip(items[term], used, strict=True)

    def take_in() -> None:
        for item, text in named:
            if text and not item.instead:
                item.instead = text
                review.touched.add(item.term)

    return take_in


def _case(item: Item) -> Case:
    f = item.finding
    place = sum(f.source_span or (0, 0)) / (2 * len(f.source))
    return Case(f.segment, f.source, f.target, f.instead, False, place)


def save(review: Review) -> SaveResult:
    """Write the job's unsaved edits into its files."""
    job, result = review.job, SaveResult()
    edited = [(job.place(unit), unit.edit) for unit in list(review.edited)]
    for part in dict.fromkeys(place.part for place, _ in edited):
        # An edit that was made under the file's earlier name is found only if that is asked for.
        names = {edit.file for place, edit in edited if edit and place.part == part}
        is_renamed = any(not name.endswith(tuple(p.name for p in part.paths)) for name in names)
        own = save_edits(part.paths, job.setup.banks.decisions, takes_orphans=is_renamed)
        result.saved += own.saved
        result.kept += own.kept
        result.backups += own.backups
    return result


def report(review: Review, path: Path) -> Path:
    from termqa.reporting.compiling import compiled, refuse_to_lose_work, write_report

    job, setup = review.job, review.job.fresh_setup()
    refuse_to_lose_work(path)
    result = check_job(job.files, setup, processes=1)
    result = result.with_findings(job.memory.lowered(result.findings) + result.dismissed)
    write_report(path, compiled(result, setup, job.memories, processes=1), setup)
    return path
