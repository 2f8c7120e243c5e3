"""What the browser shows: the bank, and the statistics. Each is slow to make."""

from functools import partial

from textual.content import Content

from termqa.analysis.extraction.job import terms_of_places
from termqa.analysis.extraction.records import CandidateTerm
from termqa.analysis.records import TermFigures
from termqa.analysis.study import Plan, study
from termqa.banks.loading import readings_of
from termqa.banks.readings import Reading
from termqa.findings import Finding
from termqa.messages import count, percentage
from termqa.review.state import Review
from termqa.screen.browser import Entry, Page
from termqa.screen.texts import COLOURS, MUTED, RIGHT, column, plain
from termqa.screen.wording import category_name, short_tags, verdict_name

_EXTRACTED = 200


def _fields(**texts: Content | str) -> dict[str, Content]:
    return {name: plain(text) if isinstance(text, str) else text for name, text in texts.items()}


def bank_page(review: Review, flag: Finding | None) -> Page:
    by_pair = review.job.banks
    banks = by_pair.get(flag.languages, []) if flag else next(iter(by_pair.values()), [])
    added = review.added_terms()
    readings = readings_of(banks) or [
        Reading(f"added on {t.at[:10]}", (t.source,), (t.target,), note=t.note) for t in added
    ]
    entries = [
        Entry(
            " ".join((*r.source, *r.target, *r.forbidden, r.note)),
            partial(_bank_line, r),
            partial(_bank_details, r),
            next(iter(r.source), ""),
            r.target,
        )
        for r in readings
    ]
    name = flag and flag.term
    cursor = next((n for n, r in enumerate(readings) if name in r.source + r.forbidden), 0)
    names = ", ".join(bank.path.name for bank in banks)
    heading = (
        f"{names}: {count(len(readings), 'entry', 'entries')}."
        if banks
        else (
            f"This job has no term bank, and {count(len(readings), 'added term')}. "
            "In the review, t lists the terms that it seems to have, and + adds one."
        )
    )
    return Page(plain(heading), entries, cursor)


def _bank_line(reading: Reading, width: int) -> Content:
    banned = f" not: {' | '.join(reading.forbidden)}" if reading.forbidden else ""
    return Content.assemble(
        column(plain(" | ".join(reading.source) or "(anywhere)"), min(40, width // 3)),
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
        Read=": ".join(filter(None, [category_name(reading.category), reading.reason])),
        Where=reading.location,
    )


def statistics_page(review: Review, flag: Finding | None) -> Page:
    if not any(
        c.concepts and (review.job.banks or c.has_inline_terms) for c in review.job.checkers
    ):
        return _extracted_page(review)
    figures = study(review.job.result.parts, review.job.setup.afresh(), Plan(), processes=1)
    summary, terms = figures.summary, [term for term in figures.terms if term.instances]
    shares = ", ".join(f"{name} {percentage(share)}" for name, share in summary.percent.items())
    heading = [
        f"As saved, {summary.terms_found:,} of {count(summary.terms, 'term')} occur, in "
        f"{count(summary.source_instances, 'instance')}. Rendered by the term: {shares}.",
        *(f"{r.real:,} of {count(r.flags, 'judged flag')} were real." for r in figures.reviewed),
    ]
    entries = [
        Entry(
            t.term,
            partial(_figures_line, t),
            partial(_figures_details, t),
            t.term,
            tuple(t.expected),
        )
        for t in terms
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
        f" {verdict_name(term.verdict):<13}",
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


def _extracted_page(review: Review) -> Page:
    """With no bank, show how the job translates the terms that it seems to have."""
    job = review.job
    terms = terms_of_places(job.result.places, job.setup.afresh(), _EXTRACTED)
    tags = short_tags(term.languages.target for term in terms)
    varying = sum(term.is_inconsistent for term in terms)
    heading = (
        f"With no bank, these are the job's {count(len(terms), 'likeliest term')}, as saved. "
        f"Translated in several ways: {varying:,}. Enter and then + adds one as a term."
    )
    entries = [
        Entry(
            " ".join([term.source, *(each.text for each in term.renderings)]),
            partial(_candidate_line, term, tags[term.languages.target]),
            partial(_candidate_details, term),
            term.source,
            tuple(each.text for each in term.renderings if not each.is_rival)[:1],
        )
        for term in terms
    ]
    return Page(plain(heading), entries)


def _renderings(term: CandidateTerm) -> Content:
    return Content(", ").join(
        plain(f"{each.text} ×{each.count:,}", COLOURS["warning"] if each.is_rival else RIGHT)
        for each in term.renderings
    )


def _candidate_line(term: CandidateTerm, tag: str, width: int) -> Content:
    verdict = f"{'varies' if term.is_inconsistent else '':<7}"
    name = column(plain(term.source) + plain(tag, MUTED), min(40, width // 3))
    return Content.assemble(
        f"{term.count:>6,}× ", (verdict, COLOURS["warning"]), name, _renderings(term)
    )


def _candidate_details(term: CandidateTerm) -> dict[str, Content]:
    example = term.example
    return _fields(
        Term=term.source, Used=_renderings(term), Source=example.source, Target=example.target
    )
