"""Statistics and reports as the API returns them, with their tables as pandas DataFrames."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from termqa.analysis.records import Figures, Overview
from termqa.reporting import tables

if TYPE_CHECKING:
    from pandas import DataFrame

    from termqa.jobs.checking import Result
    from termqa.reporting.compiling import Compiled


def _frame(table: tables.Table) -> "DataFrame":
    """Make a DataFrame. pandas is slow to load, so it waits until now."""
    from pandas import DataFrame

    return DataFrame(list(table.rows), columns=table.headings)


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
    def findings(self) -> "DataFrame":
        return _frame(self.content.findings_table)

    @property
    def bank_problems(self) -> "DataFrame":
        return _frame(self.content.problems)
