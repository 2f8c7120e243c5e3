"""Statistics and reports as the API returns them, with their tables as pandas DataFrames."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from termqa.analysis.records import Figures, Overview
from termqa.reporting import tables
from termqa.reporting.extraction_output import extraction_table

if TYPE_CHECKING:
    from pandas import DataFrame

    from termqa.jobs.checking import Result
    from termqa.reporting.compiling import Compiled
    from termqa.reporting.summary import Verdict


def _frame(table: tables.Table) -> "DataFrame":
    """Make a DataFrame. pandas is slow to load, so it waits until now."""
    from pandas import DataFrame

    rows = [[str(c) if isinstance(c, tables.Text) else c for c in row] for row in table.rows]
    return DataFrame(rows, columns=table.headings)


class Statistics(Struct, frozen=True):
    """A job's statistics, which `figures` has as plain records."""

    figures: Figures

    @property
    def summary(self) -> Overview:
        return self.figures.summary

    @property
    def terms(self) -> "DataFrame":
        return _frame(tables.terms_table(self.figures))

    @property
    def instead(self) -> "DataFrame":
        return _frame(tables.instead_table(self.figures))

    @property
    def agreement(self) -> "DataFrame":
        return _frame(tables.agreement_table(self.figures))

    @property
    def misaligned(self) -> "DataFrame":
        return _frame(tables.misaligned_table(self.figures))

    @property
    def reviewed(self) -> "DataFrame":
        return _frame(tables.reviewed_table(self.figures))

    @property
    def candidates(self) -> "DataFrame":
        """With no bank, the job's own terms. Those translated in several ways come first."""
        return _frame(extraction_table(self.figures.candidates or []))

    @property
    def inconsistent(self) -> "DataFrame":
        terms = [term for term in self.figures.candidates or () if term.is_inconsistent]
        return _frame(extraction_table(terms))


class Report(Struct, frozen=True):
    """A report, with the `backup` of the earlier one if that was replaced."""

    content: "Compiled"
    backup: Path | None

    @property
    def result(self) -> "Result":
        return self.content.result

    @property
    def statistics(self) -> Statistics:
        return Statistics(self.content.figures)

    @property
    def verdict(self) -> "Verdict":
        return self.content.first_page.verdict

    @property
    def findings(self) -> "DataFrame":
        """The alarms, and then the notes."""
        from pandas import concat

        alarms, notes = (_frame(self.content.tables[name]) for name in ("Findings", "Notes"))
        return concat([alarms, notes], ignore_index=True) if len(notes) else alarms

    @property
    def bank_problems(self) -> "DataFrame":
        return _frame(self.content.tables.get("Bank problems") or tables.problems_table([]))

    @property
    def sheets(self) -> "dict[str, DataFrame]":
        """The tables of the report, by their names."""
        return {name: _frame(table) for name, table in self.content.tables.items()}
