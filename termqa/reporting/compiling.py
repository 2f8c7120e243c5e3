"""From a checked job to the content of its report, which a workbook and a web page both show."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.corrected import corrected_in
from termqa.analysis.extraction.job import terms_of_places
from termqa.analysis.extraction.records import CandidateTerm, Example
from termqa.analysis.records import Figures
from termqa.analysis.study import Plan, study, with_hidden
from termqa.banks.term_list import term_list
from termqa.findings import Finding
from termqa.jobs.checking import Result
from termqa.jobs.setup import Setup
from termqa.jobs.workers import not_collecting
from termqa.reporting import term_statistics
from termqa.reporting.decision_tables import corrections_table, term_decisions_table
from termqa.reporting.extraction_output import extraction_table
from termqa.reporting.file_names import FileNames, files_named_in
from termqa.reporting.findings_table import FindingTables, Review
from termqa.reporting.row_keys import RowKeys
from termqa.reporting.summary import FirstPage, Line, first_page
from termqa.reporting.tables import Table, misaligned_table, problems_table, terms_table
from termqa.suggesting.fixes import Fix
from termqa.suggesting.job_fixes import fixes_by_finding
from termqa.suggesting.records import Suggestions

# These keep a large job's report quick. Past the second, no alarm has a fix.
MOST_FIXES, MOST_ALARMS_WITH_FIXES = 1_000, 10_000
MOST_SEGMENTS_TO_EXTRACT = 15_000
# Each fix has its whole segment checked again.
_LONGEST_FIXED = 4_000
_CANDIDATES = 200


class Compiled(Struct, frozen=True):
    """All that a report holds. `tables` are its sheets after the first, of which some have keys."""

    first_page: FirstPage
    charts: list[term_statistics.Chart]
    tables: dict[str, Table]
    keys: dict[str, list[str]]
    statistics: list[Table]
    result: Result
    figures: Figures


@not_collecting()
def compiled(
    result: Result,
    setup: Setup,
    memories: Sequence[Path],
    processes: int,
    offers: Sequence[Suggestions] | None = None,
) -> Compiled:
    if not result.places:
        raise result.unchecked[0]
    names, has_terms = _names(result, setup, memories), result.summary.terms_checked
    figures = with_hidden(study(result.parts, setup, Plan(), processes, result), result)
    listing = FindingTables(result, setup.judgements(result.paths), names, RowKeys(setup))
    omissions: list[Line] = []
    alarms, queries, notes = _reviews(listing, result, setup, processes, offers, omissions)
    corrected = corrected_in(result, setup)
    candidates = _candidates(result, setup, names, processes, omissions)
    tables = [
        alarms.table,
        queries.table,
        corrections_table(corrected, result, names),
        listing.dismissed(),
        notes.table,
        listing.hidden(),
        term_decisions_table(result, setup),
        *(_on_terms(figures, setup, names) if has_terms else ()),
        extraction_table(candidates),
    ]
    on_terms = term_statistics.for_the_client(figures if has_terms else None)
    return Compiled(
        first_page(result, setup, corrected, names, on_terms, omissions, memories),
        term_statistics.charts_of(figures),
        {table.name: table for table in tables if table.rows or table.empty},
        {review.table.name: review.keys for review in (alarms, queries, notes)},
        term_statistics.for_research(figures) if has_terms else [],
        result,
        figures if has_terms else replace(figures, candidates=candidates),
    )


def _names(result: Result, setup: Setup, memories: Sequence[Path]) -> FileNames:
    checklists = setup.checks.checklist.paths if setup.checks.checklist else []
    told_of = files_named_in([*result.warnings, *map(str, result.unchecked)])
    stores = [store.path for store in setup.stores.opened.values()]
    parts = [path for part in result.parts for path in part.paths]
    others = [*parts, *setup.banks.paths, *memories, *checklists, *stores, *told_of]
    return FileNames(result.files, others)


def _reviews(
    listing: FindingTables,
    result: Result,
    setup: Setup,
    processes: int,
    offers: Sequence[Suggestions] | None,
    omissions: list[Line],
) -> tuple[Review, Review, Review]:
    alarms = listing.grouped([finding for finding in result.findings if finding.is_alarm])
    queries = listing.grouped([f for f in result.findings if f.decision == "queried"])
    notes = listing.grouped([finding for finding in result.findings if not finding.is_alarm])
    fixes = _fixes(alarms, result, setup, processes, omissions)
    return (
        listing.to_review("Findings", "No alarms.", alarms, fixes, offers),
        listing.to_review("Queries", "There are no queries.", queries, fixes),
        listing.to_review("Notes", "No notes.", notes, {}),
    )


def _fixes(
    groups: list[list[Finding]], result: Result, setup: Setup, processes: int, omissions: list[Line]
) -> dict[Finding, Fix]:
    cure = "“termqa fix” and “termqa review” have them all."
    if result.summary.alarms > MOST_ALARMS_WITH_FIXES:
        omissions.append(
            ("Fixes", f"There are more than {MOST_ALARMS_WITH_FIXES:,} alarms. {cure}")
        )
        return {}
    if result.summary.alarms > MOST_FIXES:
        omissions.append(("Fixes", f"Only the first {MOST_FIXES:,} rows can have one. {cure}"))
    rows = list(islice(chain(*groups), MOST_FIXES))
    first = [f for f in rows if len(f.source) + len(f.target) <= _LONGEST_FIXED]
    if len(first) < len(rows):
        why = f"A segment of more than {_LONGEST_FIXED:,} characters has none."
        omissions.append(("Fixes", f"{why} {cure}"))
    return fixes_by_finding(replace(result, findings=first), setup, processes) if first else {}


def _candidates(
    result: Result, setup: Setup, names: FileNames, processes: int, omissions: list[Line]
) -> list[CandidateTerm]:
    if result.summary.segments > MOST_SEGMENTS_TO_EXTRACT:
        why = f"The job has more than {MOST_SEGMENTS_TO_EXTRACT:,} segments."
        omissions.append(("Candidate terms", f"{why} “termqa extract” lists them."))
        return []

    def short(example: Example) -> Example:
        return replace(example, file=names.short[example.file])

    return [
        replace(
            term,
            example=short(term.example),
            renderings=[replace(r, examples=list(map(short, r.examples))) for r in term.renderings],
        )
        for term in terms_of_places(result.places, setup, _CANDIDATES, processes)
    ]


def _on_terms(figures: Figures, setup: Setup, names: FileNames) -> list[Table]:
    problems = problems_table(term_list(b, pair) for pair, b in setup.loaded_banks().items())
    return [
        terms_table(figures),
        _in_column(problems, ("What is wrong", "Where"), names.without_folders),
        _in_column(misaligned_table(figures), ("File",), names.without_folders),
    ]


def _in_column(table: Table, headings: Sequence[str], change: Callable[[str], str]) -> Table:
    columns = list(map(table.headings.index, headings))
    rows = [
        [change(str(cell)) if index in columns else cell for index, cell in enumerate(row)]
        for row in table.rows
    ]
    return replace(table, rows=rows)
