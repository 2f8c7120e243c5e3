"""Finds the job files and term banks in a folder that has no settings, and guesses which is which.

A table in two languages may be either, so the guesses are only offered, for the user to correct.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from termqa.banks.loading import BankChoice
from termqa.jobs.setup import Progress
from termqa.messages import count
from termqa_importers.banks.formats import has_termbase, looks_like_a_bank, may_be_bank, read_bank
from termqa_importers.checklists.formats import read_checklists
from termqa_importers.errors import InputError
from termqa_importers.jobs.formats import format_by_name
from termqa_importers.jobs.listing import Part, list_job, read_part
from termqa_importers.jobs.lookalikes import has_name_of_a_bank, has_only_terms, is_a_checklist
from termqa_importers.jobs.table_job import NoSidesError
from termqa_importers.languages import LacksLanguagesError
from termqa_importers.records import Languages, Selection

# A folder with more is no job's, but a whole disk or someone's home.
MOST_FILES = 5_000
# A letter or a note may have a line or two that read as a term with its translation.
_FEWEST_ENTRIES = 5
_MEMORIES = (".tmx", ".sdltm")

Role = Literal["job", "bank", "checklist", "other"]


class Candidate(Struct, frozen=True):
    """A file on offer, or aligned text files with the source first."""

    paths: tuple[Path, ...]
    role: Role
    languages: tuple[Languages, ...] = ()
    remark: str = ""
    lacks_sides: bool = False


def candidates_in(
    folder: Path, selection: Selection, banks: BankChoice, progress: Progress
) -> list[Candidate]:
    """List the jobs, banks, checklists and the rest. Banks that the user named are left out."""
    _refuse_huge(folder)
    listing = list_job([folder], banks.paths)
    files = [*(part.paths[0] for part in listing.parts), *listing.passed_over]
    checklists = {path: found for path in files if (found := _as_checklist(path))}
    parts = [part for part in listing.parts if part.paths[0] not in checklists]
    jobs, doubtful, others = _sorted_by_role(parts, selection, progress)
    pairs = list(dict.fromkeys(pair for job in jobs for pair in job.languages))
    found_banks: list[Candidate] = []
    likely = {c.paths[0] for c in doubtful} | set(filter(has_termbase, files))
    for path in sorted(likely | (listing.passed_over.keys() - checklists)):
        progress(f"Looking at {path}")
        is_likely = path in likely or _is_plainly_a_bank(path)
        if bank := _as_bank(path, is_likely, pairs or [selection.languages], banks.unnamed):
            is_spare = bank.role == "other" or banks.paths
            (others if is_spare else found_banks).append(bank)
    return [*jobs, *found_banks, *checklists.values(), *(replace(c, role="other") for c in others)]


def _sorted_by_role(
    parts: Sequence[Part], selection: Selection, progress: Progress
) -> tuple[list[Candidate], list[Candidate], list[Candidate]]:
    """Sort bilingual files into the job, those that seem to be banks, and the rest."""
    read: list[Candidate] = []
    for part in parts:
        progress(f"Looking at {part.paths[-1]}")
        read.append(_as_job(part, selection))
    if named := next((pair for c in read if c.role == "job" for pair in c.languages), None):
        # A table in many languages can be read, and told from a job, only in two of them.
        in_two = replace(selection, languages=named)
        again = {c: _as_job(Part(c.paths), in_two) for c in read if c.role == "job" and c.remark}
        read = [again[c] if c in again and again[c].role == "bank" else c for c in read]
    jobs = [c for c in read if c.role == "job"]
    doubtful = [c for c in read if c.role == "bank"]
    if not jobs and (unnamed := [c for c in doubtful if not _is_plainly_a_bank(c.paths[0])]):
        # A job of labels looks like a bank, and something has to be the job.
        doubtful.remove(largest := max(unnamed, key=lambda c: c.paths[0].stat().st_size))
        jobs = [replace(largest, role="job")]
    others = [c for c in read if c.role == "other"]
    if any(c.languages and not _is_data(c) for c in jobs):
        others += filter(_is_data, jobs)
        jobs = [c for c in jobs if not _is_data(c)]
    memories = [c for c in jobs if c.paths[0].suffix.lower() in _MEMORIES]
    if any(any(pair.pair) for c in jobs if c not in memories for pair in c.languages):
        jobs = [c for c in jobs if c not in memories]
        others += [replace(c, remark="a translation memory") for c in memories]
    return jobs, doubtful, others


def _is_data(candidate: Candidate) -> bool:
    """Whether a file is one that often lies beside a job: JSON, or a table with no two sides."""
    return format_by_name(candidate.paths[0]) == "json" or candidate.lacks_sides


def _refuse_huge(folder: Path) -> None:
    def files_in(folders: list[str], files: list[str]) -> int:
        folders[:] = [name for name in folders if not name.startswith(".")]
        return len(folders) + len(files)

    totals = accumulate(files_in(folders, files) for _, folders, files in os.walk(folder))
    if any(total > MOST_FILES for total in totals):
        problem = f"it has over {MOST_FILES:,} files, too many to look for a job among"
        raise InputError(folder.absolute(), problem, "Go to the job's own folder, or name the job")


def _is_plainly_a_bank(path: Path) -> bool:
    return has_name_of_a_bank(path) or has_name_of_a_bank(path.parent) or looks_like_a_bank(path)


def _as_job(part: Part, selection: Selection) -> Candidate:
    path = part.paths[0]
    is_table = format_by_name(path) in ("delimited", "workbook", "word")
    is_named_so = _is_plainly_a_bank(path)
    try:
        documents = read_part(part, selection)
        is_bank = len(part.paths) == 1 and (is_table or is_named_so) and has_only_terms(documents)
    except InputError as error:
        # A job that cannot be read stays in the job, so that the review says so.
        is_bank = is_table and is_named_so
        lacks_sides = isinstance(error, NoSidesError)
        return Candidate(part.paths, "bank" if is_bank else "job", (), error.problem, lacks_sides)
    translations = {document.path for document in documents}
    return Candidate(
        tuple(sorted(part.paths, key=translations.__contains__)),
        "bank" if is_bank else "job" if documents else "other",
        tuple(dict.fromkeys(d.languages.filled_from(selection.languages) for d in documents)),
    )


def _as_bank(
    path: Path, is_likely: bool, pairs: Sequence[Languages], unnamed: Languages
) -> Candidate | None:
    """Read a file as a bank for any of the job's pairs of languages. Nothing, if it is none."""
    if not (is_likely or may_be_bank(path)):
        return None
    for pair in pairs:
        try:
            bank = read_bank(path, pair, unnamed)
        except InputError as error:
            refusal = error
            continue
        role: Role = "bank" if is_likely or len(bank.entries) >= _FEWEST_ENTRIES else "other"
        entries = count(len(bank.entries), "entry", "entries")
        return Candidate((path,), role, (bank.languages,), entries)
    if _asks_for_languages(refusal):
        return Candidate((path,), "bank", remark=refusal.problem)
    is_a_bank = is_likely or isinstance(refusal, LacksLanguagesError)
    return Candidate((path,), "other", remark=refusal.problem) if is_a_bank else None


def _as_checklist(path: Path) -> Candidate | None:
    with suppress(InputError):
        if is_a_checklist(path) and (rules := read_checklists([path], ()).items):
            return Candidate((path,), "checklist", remark=count(len(rules), "rule"))
    return None


def _asks_for_languages(error: InputError) -> bool:
    is_cured = "--source-lang" in error.cure or "--target-lang" in error.cure
    return is_cured and not isinstance(error, LacksLanguagesError)


def languages_to_ask(
    jobs: Sequence[Candidate], selection: Selection, banks: BankChoice
) -> Languages | None:
    """What is known of the languages, if the check needs to be told more. Else nothing."""
    for job in jobs:
        try:
            documents = read_part(Part(job.paths), selection)
        except InputError as error:
            if _asks_for_languages(error):
                return selection.languages
            continue
        for document in documents:
            known = document.languages.filled_from(selection.languages)
            for path in banks.paths:
                with suppress(InputError):
                    if not all(known.pair):
                        known = known.filled_from(read_bank(path, known, banks.unnamed).languages)
            if banks.paths and not all(known.pair):
                return known
    return None
