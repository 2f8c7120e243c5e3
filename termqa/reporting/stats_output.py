"""A job's figures as text and as JSON."""

from collections.abc import Iterator, Sequence

import msgspec

from termqa.analysis.records import Figures, TermFigures
from termqa.messages import count, percentage, printable, short_names
from termqa.reporting import extraction_output
from termqa.reporting.findings_output import hidden_lines
from termqa.reporting.page import Page

_NO_BANK = "These come from the job alone. To count a bank's terms, name it with --terms."
_MOST_TERMS = 25
_MOST_INSTEAD = 3
_MOST_MISALIGNED = 20


def as_json(figures: Figures) -> bytes:
    fields = msgspec.structs.asdict(figures)
    fields |= {name: list(map(printable, fields[name])) for name in ("warnings", "unchecked")}
    if (candidates := fields.pop("candidates")) is None:
        return msgspec.json.encode(fields)
    summary = {
        "segments": figures.summary.segments,
        "candidates": len(candidates),
        "inconsistent": sum(term.is_inconsistent for term in candidates),
    }
    rest = {name: fields[name] for name in ("files", "warnings", "unchecked")}
    return msgspec.json.encode({"summary": summary, "candidates": candidates} | rest)


def as_text(figures: Figures, everything: bool) -> str:
    if figures.candidates is not None:
        return f"{extraction_output.as_text(figures.candidates, everything)}\n{_NO_BANK}"
    page = Page()
    sections = {
        "Terms": _terms(figures, page, None if everything else _MOST_TERMS),
        "Misaligned, and left out of the filtered figures": _misaligned(figures, page, everything),
        "Frequency": _frequency(figures, page),
        "Consistency": _consistency(figures, page),
        "Review": _reviewed(figures, page),
        "Decisions": _hidden(figures, page, everything),
    }
    blocks = (
        "\n".join([page.line("", title, "", "cyan", 0), *block])
        for title, lines in sections.items()
        if (block := list(lines))
    )
    return "\n\n".join(blocks)


def _terms(figures: Figures, page: Page, most: int | None) -> Iterator[str]:
    names = list(figures.summary.percent)
    found = [term for term in figures.terms if term.instances or most is None]
    widths = [max(6, len(name)) for name in names]
    verdicts = max([8, *(len(term.verdict) for term in found[:most])])
    files = short_names(figures.files)
    if found:
        headings = "".join(f"  {name:>{width}}" for name, width in zip(names, widths, strict=True))
        yield page.line(f"  Instances{headings}  {'Verdict':<{verdicts}}  Term", indent=2)
    for term in found[:most]:
        shares = (
            f"  {percentage(term.percent.get(n)):>{w}}" for n, w in zip(names, widths, strict=True)
        )
        start = f"  {term.instances:>9,}{''.join(shares)}  {term.verdict:<{verdicts}}  "
        yield page.line(start, term.term, f" → {' | '.join(term.expected)}", None, len(start) + 2)
        yield from _instead(term, names, files, page, len(start) + 2)
    if most and len(found) > most:
        yield f"  … and {count(len(found) - most, 'rarer term')} (list with --all)."


def _instead(
    term: TermFigures, names: Sequence[str], files: dict[str, str], page: Page, indent: int
) -> Iterator[str]:
    for name, renderings in term.instead.items():
        listed = (
            f"{used.text} ×{used.count} (as in {file}{used.examples[0]})"
            for used in renderings[:_MOST_INSTEAD]
            for file in [f"{files[used.files[0]]} " if len(files) > 1 else ""]
        )
        if renderings:
            label = f"{name} has instead" if len(names) > 1 else "instead"
            yield page.line(f"{' ' * indent}{label}: {', '.join(listed)}", indent=indent + 2)


def _misaligned(figures: Figures, page: Page, everything: bool) -> Iterator[str]:
    listed = figures.misaligned if everything else figures.misaligned[:_MOST_MISALIGNED]
    has_files = len(figures.files) > 1
    for row in listed:
        place = f"  {row.file}, segment " if has_files else "  segment "
        yield page.line(place, row.segment, f": {row.reason}")
    if rest := len(figures.misaligned) - len(listed):
        yield f"  … and {rest:,} more (list with --all)."


def _frequency(figures: Figures, page: Page) -> Iterator[str]:
    summary = figures.summary
    share = percentage(summary.percent_of_bank)
    rest = f" of the bank's {count(summary.terms, 'term')} occur ({share})"
    rest += f", in {count(summary.source_instances, 'instance')}."
    yield page.line("  ", f"{summary.terms_found:,}", rest)
    rest = f" of {count(summary.segments, 'segment')} have a term "
    rest += f"({percentage(summary.percent_of_segments)})."
    yield page.line("  ", f"{summary.segments_with_term:,}", rest)


def _consistency(figures: Figures, page: Page) -> Iterator[str]:
    summary = figures.summary
    for name, percent in summary.percent.items():
        rest = f" ({count(summary.used[name], 'instance')})"
        if summary.misaligned:
            without = count(len(summary.misaligned), "misaligned segment")
            rest += f", and {percentage(summary.percent_filtered[name])} without {without}"
        yield page.line(f"  {name} has the term in ", percentage(percent), f"{rest}.")
    for pair in figures.agreement:
        line = f"  Both have it in {pair.both:,}, only {pair.first} in {pair.first_only:,}, "
        line += f"only {pair.second} in {pair.second_only:,}, and neither in {pair.neither:,}."
        yield page.line(line)
    verdicts = [term.verdict for term in figures.terms]
    kinds = (
        f"{verdicts.count(v):,} {v}"
        for v in ("fixed", "variable", "unused", "untranslated")
        if v in verdicts
    )
    yield f"  Terms: {', '.join(kinds)}. Matching: {summary.match}."


def _reviewed(figures: Figures, page: Page) -> Iterator[str]:
    for review in figures.reviewed:
        flags = count(review.flags, "judged flag")
        start = f"  {review.translation}: {review.real:,} of {flags} were real ("
        end = f"), or {review.errors_per_segment:.4f} errors a segment."
        yield page.line(start, percentage(review.percent_real), end)


def _hidden(figures: Figures, page: Page, everything: bool) -> Iterator[str]:
    decisions, hint = (
        [f.decision for f in figures.hidden],
        "" if everything else " (list with --all)",
    )
    yield from (page.line(f"  {line}") for line in hidden_lines(decisions, figures.muted, hint))
    for f in figures.hidden if everything else ():
        yield page.line(
            f"  {f.file}, segment {f.segment}  ", f.term, f" ({f.decision}): {f.reason}"
        )
