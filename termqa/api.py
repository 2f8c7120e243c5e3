"""The public functions. Each imports only what it uses, so that small commands start at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Unpack

from termqa.options import (
    AnyPath,
    Options,
    Paths,
    as_paths,
    banks_in,
    checks_in,
    selection_in,
)

if TYPE_CHECKING:
    from termqa.analysis.extraction.records import Extraction
    from termqa.analysis.search import Mode, Side
    from termqa.banks.term_list import TermList
    from termqa.jobs.checking import Result
    from termqa.jobs.saving import SaveResult
    from termqa.jobs.setup import Progress, Setup
    from termqa.reporting.applying import Applied
    from termqa.reporting.frames import Report, Statistics
    from termqa.suggesting.job_fixes import Fixes
    from termqa.suggesting.records import Suggestions
    from termqa_importers.errors import InputError
    from termqa_importers.jobs.passages import Passage


def check(
    files: Paths,
    terms: Paths | None = None,
    *,
    memory: Paths | None = None,
    new: bool = False,
    keep_going: bool = False,
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Result":
    """Check files or folders. Terms need banks, of which the first wins a conflict.

    Input that cannot be checked raises InputError; with `keep_going` the other files are checked,
    and the errors are in the result. With more than one of `processes` a large job is shared out,
    and the calling script needs the usual `if __name__ == "__main__"` guard. With `new`, the
    findings that the job's last review showed are left out.
    """
    setup = setup_for(terms, options, progress)
    result = checked(as_paths(files), setup, memory, processes)
    if result.unchecked and not keep_going:
        raise result.unchecked[0]
    if not new:
        return result
    from termqa.analysis.news import only_new

    return only_new(result, setup)


def terms(banks: Paths, **options: Unpack[Options]) -> "TermList":
    """Read term banks, and tell how each entry is understood."""
    from msgspec.structs import replace

    from termqa.banks.loading import load_banks, unused
    from termqa.banks.term_list import term_list
    from termqa.decisions.corrections import corrected_banks
    from termqa.decisions.store import Stores

    choice = banks_in(banks, options)
    loaded, languages = load_banks(choice, selection_in(options).languages)
    listed = term_list(corrected_banks(loaded, Stores(choice.decisions), languages), languages)
    listed.warnings.extend(unused(choice, [str(bank.path) for bank in loaded]))
    return replace(listed, banks=list(choice.paths))


def stats(
    files: Paths,
    terms: Paths | None = None,
    *,
    match: Literal["morphological", "exact"] = "morphological",
    columns: Sequence[str] = (),
    translations: Mapping[str, AnyPath] | None = None,
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Statistics":
    """Count how often the terms occur, and how often each translation has them.

    All of a file's translations are counted, unless `columns` or `target` name some.
    `translations` are parallel files, by the names to give them. A job with no terms to count
    gets the candidates of `extract`.
    """
    from termqa.analysis.study import Plan, study, with_candidates, with_hidden
    from termqa.decisions.records import BankDecision
    from termqa.decisions.store import in_force
    from termqa.jobs.checking import check_job
    from termqa.reporting.frames import Statistics

    setup = setup_for(terms, options | {"checks": ""}, progress)
    parallel = {name: Path(path) for name, path in (translations or {}).items()}
    plan = Plan(match, columns or list(filter(None, [setup.selection.target])), parallel)
    figures = study(parts := setup.parts(as_paths(files)), setup, plan, processes)
    if not (figures.terms or setup.banks.paths):
        return Statistics(with_candidates(figures, parts, setup, processes))
    decisions = in_force(setup.stores.opened.values())
    if match != "exact" and any(isinstance(decision, BankDecision) for decision in decisions):
        figures = with_hidden(figures, check_job(as_paths(files), setup, processes))
    return Statistics(figures)


def report(
    files: Paths,
    terms: Paths | None = None,
    out: AnyPath | None = None,
    *,
    memory: Paths | None = None,
    suggest: bool = False,
    model: AnyPath = "",
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Report":
    """Check and count a job, and write a workbook or a web page if `out` is given.

    With `suggest`, each alarm has the two suggestions of `retranslate`.
    """
    from termqa.reporting.compiling import compiled
    from termqa.reporting.frames import Report
    from termqa.reporting.writing import refuse_to_lose_work, write_report

    setup, path = setup_for(terms, options, progress), Path(out) if out else None
    if path:
        refuse_to_lose_work(path)
    result = checked(as_paths(files), setup, memory, processes)
    offers = suggested(result, setup, str(model)) if suggest else None
    content = compiled(result, setup, as_paths(memory), processes, offers)
    return Report(content, write_report(path, content, setup) if path else None)


def extract(
    files: Paths,
    terms: Paths | None = None,
    out: AnyPath | None = None,
    *,
    limit: int = 1000,
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Extraction":
    """List a job's candidate terms with their renderings, but for those that the banks have.

    `limit` is for each pair of languages. `out` gets a workbook that can serve as a bank.
    """
    from termqa.analysis.extraction.job import terms_of_parts
    from termqa.analysis.extraction.records import Extraction
    from termqa.reporting.extraction_workbook import refuse_to_lose_work, write_terms

    setup, paths = setup_for(terms, options | {"checks": ""}, progress), as_paths(files)
    parts, path = setup.parts(paths), Path(out) if out else None
    if path:
        refuse_to_lose_work(path, [*paths, *setup.banks.paths])
        # An earlier workbook may lie in the job's folder.
        parts = [part for part in parts if part.paths[0].resolve() != path.resolve()]
    found = terms_of_parts(parts, setup, limit, processes)
    if path:
        write_terms(path, found, [*(p for part in parts for p in part.paths), *setup.banks.paths])
    return Extraction(found, setup.warnings)


def apply(workbook: AnyPath, folder: AnyPath | None = None) -> "Applied":
    """Record a report's decisions, and write its corrections into the job's files.

    `folder` is where the report was written, if it has moved since.
    """
    from termqa.reporting.applying import apply_report

    return apply_report(Path(workbook), Path(folder) if folder else None)


def retranslate(
    files: Paths,
    terms: Paths | None = None,
    *,
    model: AnyPath = "",
    everything: bool = False,
    force: bool = True,
    memory: Paths | None = None,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "list[Suggestions]":
    """A new translation and a repair for each segment with an alarm, or with `everything` for all.

    No file is changed. The first call for a pair of languages downloads its model.
    """
    setup = setup_for_terms(terms, options, progress)
    result = checked(as_paths(files), setup, memory, 1)
    if result.unchecked:
        raise result.unchecked[0]
    return suggested(result, setup, str(model), everything, force)


def fix(
    files: Paths,
    terms: Paths | None = None,
    *,
    term: str | Iterable[str] = (),
    write: bool = False,
    memory: Paths | None = None,
    keep_going: bool = False,
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Fixes":
    """Put the prescribed term into each flagged segment, with the grammar around it.

    With `write`, the fixes of each `term` are saved, or with none those of confirmed flags. Guesses
    and locked segments never are.
    """
    from termqa.suggesting.job_fixes import fixed

    setup = setup_for(terms, options, progress)
    result = checked(as_paths(files), setup, memory, processes)
    if result.unchecked and not keep_going:
        raise result.unchecked[0]
    fixes = fixed(result, setup, [term] if isinstance(term, str) else list(term), write, processes)
    if "terms" not in (*result.checks, *result.checks_left_out):
        fixes.warnings.append("Terms were not checked: name a term bank with --terms.")
    return fixes


def replace(
    files: Paths,
    old: str,
    new: str,
    *,
    source_term: str = "",
    write: bool = False,
    terms: Paths = (),
    processes: int = 1,
    progress: "Progress | None" = None,
    **options: Unpack[Options],
) -> "Fixes":
    """Replace a word or a phrase in all its forms, or only where the source has `source_term`.

    With `write`, all but guesses and locked segments are saved. `terms` are banks to pass over. A
    file that cannot be read is in the result's `unchecked`.
    """
    from termqa.suggesting.job_fixes import replaced

    setup = setup_for(terms, options, progress)
    return replaced(as_paths(files), setup, old, new, source_term, write, processes)


def segments(
    files: Paths,
    terms: Paths = (),
    *,
    find: str | None = None,
    mode: "Mode" = "text",
    side: "Side" = "both",
    match_case: bool = False,
    unread: "list[InputError] | None" = None,
    **options: Unpack[Options],
) -> Iterator["Passage"]:
    """Stream the translatable segments of files or folders. `terms` are banks to pass over.

    With `find`, only those come that have that text, those words in any form, or that regular
    expression.
    `unread` is given an error for each row, folder or file in a package that is passed over.
    """
    from termqa_importers.jobs.listing import list_job, read_part
    from termqa_importers.jobs.passages import passages_of

    listing, selection = list_job(as_paths(files), as_paths(terms)), selection_in(options)

    def passages() -> Iterator["Passage"]:
        errors = [] if unread is None else unread
        errors += listing.unchecked
        for document in (d for part in listing.parts for d in read_part(part, selection)):
            errors += [error for error in document.unchecked if error not in errors]
            yield from passages_of(document, selection)

    if find is None:
        return passages()
    from termqa.analysis.search import Query, matching

    return matching(passages(), Query(find, mode, side, match_case))


def save(
    files: Paths,
    edits: "Mapping[Passage, str] | None" = None,
    *,
    decisions: AnyPath | None = None,
    old_name: str = "",
) -> "SaveResult":
    """Write new translations into files or folders, or with no `edits` those that were kept.

    With `old_name`, one file takes the edits that were kept for it under that name.
    """
    from termqa.jobs.carrying import carry_over
    from termqa.jobs.saving import record_edits, reminders, save_edits, save_kept
    from termqa_importers.jobs.listing import list_job

    setup = setup_for(None, {"decisions": decisions}, None)
    stores, parts = setup.stores, list_job(as_paths(files), []).parts
    if edits is None:
        return save_kept(parts, stores, as_paths(files), old_name)
    made = record_edits(edits, stores)
    carry_over([(p, p.segment.target, text) for p, text in edits.items()], parts, setup)
    result = save_edits(parts, stores, lambda edit: edit.id in made)
    paths = [path for part in parts for path in part.paths]
    for store in stores.opened.values():
        result.warnings += [notice.text for notice in reminders(paths, store, but=made)]
    return result


def setup_for(terms: Paths | None, options: Options, progress: "Progress | None") -> "Setup":
    from termqa.jobs.batches import Skip
    from termqa.jobs.setup import Setup

    skip = Skip(options.get("skip_locked", False), options.get("skip_confirmed", False))
    selection = selection_in(options)
    banks, checks = banks_in(terms, options), checks_in(options)
    return Setup(banks, selection, skip, progress or (lambda step: None), checks)


def setup_for_terms(terms: Paths | None, options: Options, progress: "Progress | None") -> "Setup":
    """Set up for work that is about terms alone, and so cannot do without them."""
    return setup_for(terms, options | {"checks": "terms"}, progress)


def checked(files: list[Path], setup: "Setup", memory: Paths | None, processes: int) -> "Result":
    from termqa.jobs.checking import check_job

    result = check_job(files, setup, processes)
    if not (memories := as_paths(memory)):
        return result
    from termqa.analysis.memory import Memory

    return Memory(memories, setup, processes).applied(result)


def suggested(
    result: "Result", setup: "Setup", model: str, everything: bool = False, force: bool = True
) -> "list[Suggestions]":
    from termqa.suggesting.extras import using
    from termqa.suggesting.job import Request, suggestions

    with using("retranslate"):
        return list(suggestions(result, setup, Request(model, everything, force)))
