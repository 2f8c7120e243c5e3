"""The figures of terms as a report shows them: a few for the client, two charts, and the rest."""

from collections.abc import Iterator

from msgspec import Struct

from termqa.analysis.figures import FIXED_FROM
from termqa.analysis.records import Figures
from termqa.reporting.summary import Line, section
from termqa.reporting.tables import Column, Table, Value, language_of, reviewed_table

_CHARTED, _LONGEST_LABEL = 15, 28


class Chart(Struct, frozen=True):
    """Bars for the rows of a table: its first column has the labels, and each other a series."""

    table: Table
    is_percent: bool


def for_the_client(figures: Figures | None) -> Table:
    if not figures:
        return section("Terms", [])
    overview = figures.summary
    lines = [("Terms in the bank", overview.terms), ("Terms that occur", overview.terms_found)]
    return section("Terms", [*lines, *_consistency(figures, is_filtered=False)])


def for_research(figures: Figures) -> list[Table]:
    overview, verdicts = figures.summary, [term.verdict for term in figures.terms]
    frequency: list[Line] = [
        ("Terms in the bank", overview.terms),
        ("Terms that occur", overview.terms_found),
        ("Percent of the bank that occurs", overview.percent_of_bank),
        ("Percent of segments with a term", overview.percent_of_segments),
        ("Instances of terms in the source", overview.source_instances),
    ]
    consistency = [
        *_consistency(figures, is_filtered=bool(overview.misaligned)),
        (f"Fixed terms: used in {FIXED_FROM}% of instances or more", verdicts.count("fixed")),
        ("Variable terms", verdicts.count("variable")),
    ]
    sections = [section("Frequency", frequency), section("Consistency", consistency)]
    for pair in figures.agreement:
        lines = [
            ("In both", pair.both),
            (f"Only in {pair.first}", pair.first_only),
            (f"Only in {pair.second}", pair.second_only),
            ("In neither", pair.neither),
        ]
        title = f"Instances rendered by the term: {pair.first} and {pair.second}"
        sections.append(section(title, lines))
    reviewed = reviewed_table(figures)
    for name, *values in reviewed.rows:
        sections.append(
            section(f"Review of {name}", zip(reviewed.headings[1:], values, strict=True))
        )
    return sections


def _consistency(figures: Figures, is_filtered: bool) -> Iterator[Line]:
    overview = figures.summary
    for name, share in overview.percent.items():
        which = f" in {name}" if len(overview.percent) > 1 else ""
        yield f"Percent rendered by the term{which}", share
        if is_filtered:
            yield "   without misaligned segments", overview.percent_filtered[name]


def charts_of(figures: Figures) -> list[Chart]:
    if not (terms := [term for term in figures.terms[:_CHARTED] if term.instances]):
        return []
    pairs, names = {term.languages for term in figures.terms}, list(figures.summary.percent)
    labels = [
        (t.term if len(t.term) <= _LONGEST_LABEL else f"{t.term[: _LONGEST_LABEL - 1]}…")
        + (f" ({language_of(t.languages, pairs)})" if len(pairs) > 1 else "")
        for t in terms
    ]
    charts: dict[str, dict[str, list[Value]]] = {
        "Frequency: instances of the commonest terms": {"Instances": [t.instances for t in terms]},
        "Consistency: percent rendered by the term": {
            name if names[1:] else "Percent": [t.percent.get(name) for t in terms] for name in names
        },
    }
    return [
        Chart(
            Table(
                title,
                list(map(Column, [title, *series])),
                list(zip(labels, *series.values(), strict=True)),
            ),
            title.startswith("Consistency"),
        )
        for title, series in charts.items()
    ]
