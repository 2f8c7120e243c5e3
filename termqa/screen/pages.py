"""What the browser shows: a concordance, the bank, the statistics. Each is slow to make."""

from functools import partial

from textual.content import Content

from termqa.analysis.records import TermFigures
from termqa.analysis.study import Plan, study
from termqa.banks.loading import readings_of
from termqa.banks.readings import Reading
from termqa.findings import Finding
from termqa.messages import count, percentage
from termqa.review.concordance import Line, concordance
from termqa.review.state import Review, term_of
from termqa.screen.browser import Entry, Page
from termqa.screen.texts import COLOURS, MUTED, RIGHT, marked, plain


def _fields(**texts: Content | str) -> dict[str, Content]:
    return {name: plain(text) if isinstance(text, str) else text for name, text in texts.items()}


def _column(content: Content, width: int) -> Content:
    return content.truncate(width - 1, ellipsis=True, pad=True) + " "


def concordance_page(review: Review, flag: Finding) -> Page:
    lines = concordance(review.job, term_of(flag), flag.expected)
    right = sum(bool(line.in_source and line.in_target) for line in lines)
    heading = f"“{flag.term}” is in {count(len(lines), 'segment')}."
    if lines and lines[0].in_source:
        heading += f" {right:,} of them have an allowed translation."
    entries = [
        Entry(
            f"{line.unit.source}\n{line.unit.text}",
            partial(_concordance_line, line, review, flag.term),
            partial(_concordance_details, line),
        )
        for line in lines
    ]
    unit = review.job.unit_of(flag)
    cursor = next((index for index, line in enumerate(lines) if line.unit is unit), 0)
    return Page(plain(heading), entries, cursor)


def _concordance_line(line: Line, review: Review, term: str, width: int) -> Content:
    unit, half = line.unit, (width - 9) // 2
    is_right = line.in_source and line.in_target
    spans = [
        *line.in_target,
        *(review.target_span(f) for f in review.flags_of(unit) if f.term == term),
    ]
    return Content.assemble(
        ("✓ ", RIGHT) if is_right else ("✖ ", COLOURS["error"]),
        plain(f"{unit.passage.segment.id[-6:]:>6} ", MUTED),
        _column(marked(unit.source, line.in_source, RIGHT, half // 3), half),
        marked(unit.text, spans, RIGHT if is_right else COLOURS["error"], half // 3),
    )


def _concordance_details(line: Line) -> dict[str, Content]:
    unit = line.unit
    return _fields(
        Segment=f"{unit.passage.segment.id} in {unit.passage.file}",
        Source=marked(unit.source, line.in_source, RIGHT),
        Target=marked(unit.text, line.in_target, RIGHT),
    )


def bank_page(review: Review, flag: Finding | None) -> Page:
    by_pair = review.job.banks
    banks = by_pair.get(flag.languages, []) if flag else next(iter(by_pair.values()), [])
    readings = readings_of(banks)
    entries = [
        Entry(
            " ".join((*r.source, *r.target, *r.forbidden, r.note)),
            partial(_bank_line, r),
            partial(_bank_details, r),
        )
        for r in readings
    ]
    name = flag and flag.term
    cursor = next((n for n, r in enumerate(readings) if name in r.source + r.forbidden), 0)
    names = ", ".join(bank.path.name for bank in banks) or "This job has no term bank"
    return Page(plain(f"{names}: {len(readings):,} entries."), entries, cursor)


def _bank_line(reading: Reading, width: int) -> Content:
    banned = f" not: {' | '.join(reading.forbidden)}" if reading.forbidden else ""
    return Content.assemble(
        _column(plain(" | ".join(reading.source) or "(anywhere)"), min(40, width // 3)),
        plain(" | ".join(reading.target), RIGHT),
        plain(banned, COLOURS["error"]),
        plain(f"  {reading.note}", f"italic {MUTED}"),
    )


def _bank_details(reading: Reading) -> dict[str, Content]:
    return _fields(
        Term=" | ".join(reading.source),
        Use=" | ".join(reading.target),
        Never=" | ".join(reading.forbidden),
        Note=reading.note,
        Read=f"{reading.category}: {reading.reason}",
        Where=reading.location,
    )


def statistics_page(review: Review, flag: Finding | None) -> Page:
    figures = study(review.job.result.parts, review.job.setup.afresh(), Plan(), processes=1)
    summary, terms = figures.summary, [term for term in figures.terms if term.instances]
    shares = ", ".join(f"{name} {percentage(share)}" for name, share in summary.percent.items())
    heading = [
        f"As saved, {summary.terms_found:,} of {count(summary.terms, 'term')} occur, in "
        f"{count(summary.source_instances, 'instance')}. Rendered by the term: {shares}.",
        *(f"{r.real:,} of {count(r.flags, 'judged flag')} were real." for r in figures.reviewed),
    ]
    entries = [
        Entry(t.term, partial(_figures_line, t), partial(_figures_details, t)) for t in terms
    ]
    cursor = next((n for n, t in enumerate(terms) if flag and t.term == flag.term), 0)
    return Page(plain(" ".join(heading)), entries, cursor)


def _figures_line(term: TermFigures, width: int) -> Content:
    share = next(iter(term.percent.values()))
    filled = round((share or 0) / 10)
    return Content.assemble(
        f"{term.instances:>6,}× {percentage(share):>6} ",
        ("█" * filled, RIGHT),
        ("░" * (10 - filled), MUTED),
        f" {term.verdict:<9}",
        plain(f"{term.term} → {' | '.join(term.expected)}"),
    )


def _figures_details(term: TermFigures) -> dict[str, Content]:
    used = (
        f"{name}: {term.used[name]:,} ({percentage(each)})" for name, each in term.percent.items()
    )
    instead = (
        f"{each.text} ×{each.count:,} (as in {each.examples[0]})"
        for renderings in term.instead.values()
        for each in renderings[:5]
    )
    return _fields(
        Term=f"{term.term} → {' | '.join(term.expected)}",
        Source=f"{count(term.instances, 'instance')} in {count(term.segments, 'segment')}",
        Used="; ".join(used),
        Instead=", ".join(instead),
    )
