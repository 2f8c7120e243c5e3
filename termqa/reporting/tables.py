"""The tables of statistics and reports, which workbooks and DataFrames both show."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.records import Figures, TermFigures
from termqa.analysis.renderings import Rendering
from termqa.banks.term_list import TermList
from termqa.findings import Span
from termqa.messages import short_names
from termqa_importers.records import Languages


class Text(Struct, frozen=True, gc=False):
    """A source or a translation. Its `spans` are highlighted in the colour called `mark`."""

    text: str
    language: str
    spans: tuple[Span, ...] = ()
    mark: str = ""

    def __str__(self) -> str:
        return self.text


Value = str | Text | int | float | None


class Column(Struct, frozen=True):
    heading: str
    # In characters.
    width: int = 12
    # Whether it is there for a reviewer to fill in.
    is_entry: bool = False


class Table(Struct, frozen=True):
    """Rows under their headings. `empty` is said in their place if there are none."""

    name: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Value]]
    empty: str = ""

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    def without(self, headings: Collection[str]) -> "Table":
        kept = [index for index, heading in enumerate(self.headings) if heading not in headings]
        if len(kept) == len(self.columns):
            return self
        rows = [[row[index] for index in kept] for row in self.rows]
        return replace(self, columns=[self.columns[index] for index in kept], rows=rows)

    def fitted(self, headings: Collection[str], widest: int) -> "Table":
        """Widen some columns, so that a name or a number in them is not broken in two."""
        columns = list(self.columns)
        for index in (n for n, heading in enumerate(self.headings) if heading in headings):
            needed = 2 + max((len(str(row[index])) for row in self.rows), default=0)
            columns[index] = replace(
                columns[index], width=max(columns[index].width, min(needed, widest))
            )
        return replace(self, columns=columns)

    def unused(self, headings: Collection[str]) -> list[str]:
        """Those of some columns that have nothing in them."""
        places = ((h, index) for index, h in enumerate(self.headings) if h in headings)
        return [heading for heading, index in places if not any(row[index] for row in self.rows)]


def language_of(languages: Languages, pairs: Collection[Languages]) -> str:
    """Name one of a job's `pairs`: by its target alone, unless their sources differ too."""
    has_one_source = len({pair.source for pair in pairs}) == 1
    return languages.target if has_one_source else " → ".join(languages.pair)


def terms_table(figures: Figures) -> Table:
    names, pairs = list(figures.summary.percent), {term.languages for term in figures.terms}
    is_filtered, files = bool(figures.misaligned), short_names(figures.files)
    columns = [Column("Term", 30), Column("Expected", 34), Column("Verdict", 13)]
    columns += [Column("Instances", 14), Column("Segments", 14)]
    for name in names:
        prefix = f"{name}: " if len(names) > 1 else ""
        columns += [Column(f"{prefix}Used"), Column(f"{prefix}Percent")]
        if is_filtered:
            columns.append(Column(f"{prefix}Percent, filtered"))
        columns += [Column(f"{prefix}Used instead", 50)]
    rows = [_term_row(term, names, is_filtered, files) for term in figures.terms]
    if len(pairs) > 1:
        columns.append(Column("Language"))
        for row, term in zip(rows, figures.terms, strict=True):
            row.append(language_of(term.languages, pairs))
    return Table("Terms", columns, rows, "No terms.")


def _term_row(
    term: TermFigures, names: list[str], is_filtered: bool, files: Mapping[str, str]
) -> list[Value]:
    row: list[Value] = [term.term, " | ".join(term.expected), term.verdict]
    row += [term.instances, term.segments]
    for name in names:
        row += [term.used.get(name, 0), term.percent.get(name)]
        if is_filtered:
            row.append(term.percent_filtered.get(name))
        row.append("\n".join(_with_examples(r, files) for r in term.instead.get(name, [])[:5]))
    return row


def _with_examples(rendering: Rendering, files: Mapping[str, str]) -> str:
    more = ", …" if rendering.count > len(rendering.examples) else ""
    return f"{rendering.text} ×{rendering.count} ({_places(rendering, files)}{more})"


def _places(rendering: Rendering, files: Mapping[str, str]) -> str:
    return segments_named(
        zip(map(files.__getitem__, rendering.files), rendering.examples, strict=True)
    )


def segments_named(places: Iterable[tuple[str, str]]) -> str:
    """Name some segments, which come with their files, and each of those files once."""
    segments: dict[str, list[str]] = {}
    for file, segment in places:
        segments.setdefault(file, []).append(segment)
    return "; ".join(
        f"{file}, segment{'s' * (len(ids) > 1)} {', '.join(ids)}" for file, ids in segments.items()
    )


def instead_table(figures: Figures) -> Table:
    headings = ("Term", "Translation", "Used instead", "Count", "Examples", "Forbidden")
    files = short_names(figures.files)
    rows = [
        (term.term, name, used.text, used.count, _places(used, files), used.is_forbidden)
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
    columns = [
        Column("File", 18),
        Column("Segment"),
        Column("Of", 11),
        Column("Source", 55),
    ]
    columns += [Column("Translation", 55), Column("Why", 40)]
    rows = [
        (
            row.file,
            row.segment,
            row.translation,
            Text(row.source, ""),
            Text(row.target, ""),
            row.reason,
        )
        for row in figures.misaligned
    ]
    return Table("Misaligned", columns, rows, "No segment seems to be misaligned.")


_PROBLEMS = {"ambiguous-in-reverse": "one translation for several terms"}


def problems_table(banks: Iterable[TermList]) -> Table:
    columns = [Column("Problem", 20), Column("Term", 32), Column("What is wrong", 70)]
    rows: list[tuple[str, str, str, str]] = []
    for bank in banks:
        for problem in bank.problems:
            kind = _PROBLEMS.get(problem.kind, problem.kind)
            rows.append((kind, problem.term, problem.reason, "\n".join(problem.locations)))
        for entry in bank.entries:
            name = " | ".join(entry.source or entry.target or entry.forbidden)
            if name and (entry.check == "off" or entry.is_guess):
                kind = "not checked" if entry.check == "off" else "guess"
                rows.append((kind, name, entry.reason, entry.location))
    empty = "No problems were found in the bank."
    return Table("Bank problems", [*columns, Column("Where", 45)], list(dict.fromkeys(rows)), empty)
