"""How some banks were understood, as a whole."""

from collections import Counter
from os import PathLike
from pathlib import Path

from msgspec import Struct

from termqa.banks.loading import LoadedBank, readings_of
from termqa.banks.problems import Problem, problems_in
from termqa.banks.readings import Reading, as_settled
from termqa_importers.banks.records import Skipped
from termqa_importers.errors import InputError
from termqa_importers.records import Languages


class TermSummary(Struct, frozen=True, rename="kebab"):
    """The three categories add up to `entries`."""

    entries: int
    fixed: int
    needs_processing: int
    informational: int
    guesses: int
    skipped: int
    problems: int


class TermList(Struct, frozen=True):
    summary: TermSummary
    banks: list[Path]
    languages: Languages
    entries: list[Reading]
    problems: list[Problem]
    skipped: list[Skipped]
    warnings: list[str]

    def export(self, path: str | PathLike[str]) -> Path | None:
        """Write .xlsx, .csv or .tbx. If that replaces an earlier export, return its backup."""
        from termqa_importers.banks.exports import export_bank

        path = Path(path)
        if path.exists() and any(map(path.samefile, self.banks)):
            problem = "this is a bank that is being read, and termqa never changes one"
            raise InputError(path, problem, "Choose another name for --out")
        entries = [as_settled(reading, order) for order, reading in enumerate(self.entries, 1)]
        return export_bank(path, entries, self.languages, self.banks)


def term_list(banks: list[LoadedBank], languages: Languages) -> TermList:
    readings = readings_of(banks)
    problems = problems_in(readings)
    skipped = [row for loaded in banks for row in loaded.bank.skipped]
    counts = Counter(reading.category for reading in readings)
    summary = TermSummary(
        len(readings),
        counts["fixed"],
        counts["needs-processing"],
        counts["informational"],
        sum(reading.is_guess for reading in readings),
        len(skipped),
        len(problems),
    )
    warnings = list(dict.fromkeys(warning for loaded in banks for warning in loaded.warnings))
    paths = [loaded.path for loaded in banks]
    return TermList(summary, paths, languages, readings, problems, skipped, warnings)
