"""The report's first sheet: the results, two charts, the settings, and what was not checked."""

from collections import Counter
from collections.abc import Sequence

from termqa.analysis.figures import FIXED_FROM
from termqa.analysis.records import Figures
from termqa.findings import HIDING
from termqa.jobs.checking import Result
from termqa.reporting.cells import shown
from termqa.reporting.sheets import DARK, Book, Sheet, Styles, set_up_printing, write_row
from termqa.reporting.tables import Table, Value, reviewed_table
from termqa_importers.sheet_text import row_height

Lines = Sequence[Sequence[Value]]

_CHARTED = 15
_WIDTHS = (46, 52)
_COLOURS = (DARK, "#E08E2B", "#5B9BD5", "#70AD47")


def add_summary(
    book: Book, sheet: Sheet, styles: Styles, sections: dict[str, Lines], terms: Table
) -> None:
    sheet.hide_gridlines(2)
    for column, width in enumerate([*_WIDTHS, 3]):
        sheet.set_column(column, column, width)
    large = book.add_format({"bold": True, "font_size": 18, "font_color": DARK})
    sheet.write_string(0, 0, "Terminology report", large)
    number = 2
    for title, lines in sections.items():
        sheet.write_row(number, 0, [shown(title), ""], styles.heading)
        for row, line in enumerate(lines, number + 1):
            write_row(sheet, styles, row, line, {})
            sheet.set_row(row, row_height(line, _WIDTHS))
        number += len(lines) + 2
    set_up_printing(sheet)
    _add_charts(book, sheet, terms)


def sections_of(result: Result, figures: Figures, settings: Lines, gaps: Lines) -> dict[str, Lines]:
    summary, overview = result.summary, figures.summary
    severities = [finding.severity for finding in result.findings]
    hidden = Counter(finding.decision for finding in result.hidden)
    verdicts = [term.verdict for term in figures.terms]
    sections: dict[str, Lines] = {
        "Findings": [
            ("Segments checked", summary.checked),
            ("Errors", severities.count("error")),
            ("Warnings", severities.count("warning")),
            ("Notes, which are probably fine", summary.notes),
            *((f"Hidden: {words}", hidden[name]) for name, words in HIDING.items() if hidden[name]),
        ],
        "Frequency": [
            ("Terms in the bank", overview.terms),
            ("Terms that occur", overview.terms_found),
            ("Percent of the bank that occurs", overview.percent_of_bank),
            ("Percent of segments with a term", overview.percent_of_segments),
            ("Instances of terms in the source", overview.source_instances),
        ],
        "Consistency": [
            *_consistency(figures),
            (f"Fixed terms: used in {FIXED_FROM}% of instances or more", verdicts.count("fixed")),
            ("Variable terms", verdicts.count("variable")),
        ],
    }
    for pair in figures.agreement:
        sections[f"Instances rendered by the term: {pair.first} and {pair.second}"] = [
            ("In both", pair.both),
            (f"Only in {pair.first}", pair.first_only),
            (f"Only in {pair.second}", pair.second_only),
            ("In neither", pair.neither),
        ]
    reviewed = reviewed_table(figures)
    for name, *values in reviewed.rows:
        sections[f"Review of {name}"] = list(zip(reviewed.headings[1:], values, strict=True))
    return sections | {
        "Not checked": gaps or [("Nothing", "Everything was checked.")],
        "Settings": settings,
    }


def _consistency(figures: Figures) -> Lines:
    overview, lines = figures.summary, []
    for name, share in overview.percent.items():
        which = f" in {name}" if len(overview.percent) > 1 else ""
        lines.append((f"Percent rendered by the term{which}", share))
        if overview.misaligned:
            lines.append(("   without misaligned segments", overview.percent_filtered[name]))
    return lines


def _add_charts(book: Book, sheet: Sheet, terms: Table) -> None:
    headings = terms.headings
    count = sum(bool(row[headings.index("Instances")]) for row in terms.rows[:_CHARTED])
    if not count:
        return
    charts = {
        "Frequency: instances of the commonest terms": [headings.index("Instances")],
        "Consistency: percent rendered by the term": [
            index for index, heading in enumerate(headings) if heading.endswith("Percent")
        ],
    }
    for place, (title, columns) in enumerate(charts.items()):
        chart = book.add_chart({"type": "bar"})
        for index, column in enumerate(columns):
            chart.add_series(
                {
                    "name": [terms.name, 0, column],
                    "categories": [terms.name, 1, 0, count, 0],
                    "values": [terms.name, 1, column, count, column],
                    "fill": {"color": _COLOURS[index % len(_COLOURS)]},
                    "gap": 50,
                }
            )
        chart.set_title({"name": title, "name_font": {"size": 12}})
        chart.set_legend({"position": "bottom", "none": len(columns) < 2})
        chart.set_y_axis({"reverse": True, "interval_unit": 1})
        grid = {"visible": True, "line": {"color": "#D9D9D9"}}
        chart.set_x_axis(
            {"min": 0, "max": 100 if place else None, "major_gridlines": grid, "num_format": "0"}
        )
        chart.set_size({"width": 620, "height": 400})
        sheet.insert_chart(2, 3, chart, {"y_offset": 415 * place, "description": title})
