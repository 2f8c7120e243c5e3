"""The tables of statistics and reports, which workbooks and DataFrames both show."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from termqa.analysis.records import Figures, TermFigures
from termqa.analysis.renderings import Rendering
from termqa.banks.term_list import TermList

Value = str | int | float | None


class Column(Struct, frozen=True):
    heading: str
    # In characters.
    width: int = 12


class Table(Struct, frozen=True):
    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]


def terms_table(figures: Figures) -> Table:
    names = list(figures.summary.percent)
    is_filtered = bool(figures.misaligned)
    columns = [Column("Term", 30), Column("Expected", 34), Column("Verdict", 13)]
    columns += [Column("Instances", 14), Column("Segments", 14)]
    for name in names:
        prefix = f"{name}: " if len(names) > 1 else ""
        columns += [Column(f"{prefix}Used"), Column(f"{prefix}Percent")]
        if is_filtered:
            columns.append(Column(f"{prefix}Percent, filtered"))
        columns += [Column(f"{prefix}Used instead", 40)]
    return Table("Terms", columns, [_term_row(term, names, is_filtered) for term in figures.terms])


def _term_row(term: TermFigures, names: list[str], is_filtered: bool) -> list[Value]:
    row: list[Value] = [term.term, " | ".join(term.expected), term.verdict]
    row += [term.instances, term.segments]
    for name in names:
        row += [term.used.get(name, 0), term.percent.get(name)]
        if is_filtered:
            row.append(term.percent_filtered.get(name))
        row.append("\n".join(map(_with_examples, term.instead.get(name, [])[:5])))
    return row


def _with_examples(rendering: Rendering) -> str:
    more = ", …" if rendering.count > len(rendering.examples) else ""
    return f"{rendering.text} ×{rendering.count} ({', '.join(rendering.examples)}{more})"


def instead_table(figures: Figures) -> Table:
    headings = ("Term", "Translation", "Used instead", "Count", "Examples", "Forbidden")
    rows = [
        (term.term, name, used.text, used.count, ", ".join(used.examples), used.is_forbidden)
        for term in figures.terms
        for name, renderings in term.instead.items()
        for used in renderings
    ]
    return Table("Used instead", list(map(Column, headings)), rows)


def agreement_table(figures: Figures) -> Table:
    headings = ("First", "Second", "Both", "First only", "Second only", "Neither")
    rows = [
        (a.first, a.second, a.both, a.first_only, a.second_only, a.neither)
        for a in figures.agreement
    ]
    return Table("Agreement", list(map(Column, headings)), rows)


def reviewed_table(figures: Figures) -> Table:
    headings = ("Translation", "Flags judged", "Real errors", "Percent real", "Errors per segment")
    rows = [
        (r.translation, r.flags, r.real, r.percent_real, round(r.errors_per_segment, 4))
        for r in figures.reviewed
    ]
    return Table("Reviewed", list(map(Column, headings)), rows)


def misaligned_table(figures: Figures) -> Table:
    columns = [Column("File", 18), Column("Segment"), Column("Of", 11), Column("Source", 55)]
    columns += [Column("Translation", 55), Column("Why", 40)]
    rows = [
        (row.file, row.segment, row.translation, row.source, row.target, row.reason)
        for row in figures.misaligned
    ]
    return Table("Misaligned", columns, rows)


def problems_table(banks: Iterable[TermList]) -> Table:
    columns = [Column("Problem", 20), Column("Term", 32), Column("What is wrong", 70)]
    rows: list[tuple[str, str, str, str]] = []
    for bank in banks:
        for problem in bank.problems:
            kind = problem.kind.replace("-", " ")
            rows.append((kind, problem.term, problem.reason, "\n".join(problem.locations)))
        for entry in bank.entries:
            name = " | ".join(entry.source or entry.target or entry.forbidden)
            if name and (entry.check == "off" or entry.is_guess):
                kind = "not checked" if entry.check == "off" else "guess"
                rows.append((kind, name, entry.reason, entry.location))
    return Table("Bank problems", [*columns, Column("Where", 45)], list(dict.fromkeys(rows)))
