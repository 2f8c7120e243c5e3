"""A job's candidate terms as text, and as a table for a report."""

from collections.abc import Iterator, Sequence

from termqa.analysis.extraction.records import (
    CandidateTerm,
    Example,
    TermRendering,
    by_languages,
)
from termqa.messages import count, short_names
from termqa.reporting.page import Page
from termqa.reporting.tables import Column, Table, Value, segments_named
from termqa.words.markup import without_tags

_MOST_TERMS, _MOST_INCONSISTENT = 50, 25
_LONGEST_EXAMPLE = 200


def as_text(terms: Sequence[CandidateTerm], everything: bool = False) -> str:
    """List the best terms, and then apart those that are translated in several ways."""
    if not terms:
        return "No candidate terms: no word or phrase recurs that may be one."
    page, blocks, pairs = Page(), [], by_languages(terms)
    for languages, found in pairs.items():
        pair = f", {' to '.join(languages.pair)}" if len(pairs) > 1 else ""
        inconsistent = [term for term in found if term.is_inconsistent]
        blocks.append([page.line("", f"Terms{pair}", "", "cyan"), *_terms(found, page, everything)])
        if inconsistent:
            title = page.line("", f"Translated in several ways{pair}", "", "cyan")
            blocks.append([title, *_inconsistent(inconsistent, page, everything)])
    summary = f"{count(len(terms), 'candidate term')}, "
    if any(term.renderings for term in terms):
        summary += f"{sum(term.is_inconsistent for term in terms):,} translated in several ways."
    else:
        summary += "none translated yet."
    return "\n\n".join([*map("\n".join, blocks), summary])


def _terms(terms: list[CandidateTerm], page: Page, everything: bool) -> Iterator[str]:
    shown = terms if everything else terms[:_MOST_TERMS]
    for term in shown:
        renderings = ", ".join(map(with_count, term.renderings))
        after = f" → {renderings}" if renderings else ""
        yield page.line(f"  {term.count:>6,}  ", term.source, after, indent=12)
    yield from _rest(len(terms) - len(shown))


def _inconsistent(terms: list[CandidateTerm], page: Page, everything: bool) -> Iterator[str]:
    shown = terms if everything else terms[:_MOST_INCONSISTENT]
    files = file_names(terms)
    for term in shown:
        yield page.line("  ", term.source)
        for rendering in term.renderings:
            places = f"  ({places_of(rendering.examples, files)})"
            yield page.line(f"  {rendering.count:>6,}  {rendering.text}{places}", indent=12)
    yield from _rest(len(terms) - len(shown))


def _rest(number: int) -> list[str]:
    return [f"  … and {number:,} more (list with --all)."] if number else []


def extraction_table(terms: Sequence[CandidateTerm]) -> Table:
    """Make a row of each term. Those that are translated in several ways come first."""
    has_pairs, files = len(by_languages(terms)) > 1, file_names(terms)
    columns = [Column("Term", 30), Column("Count", 9), Column("Usually", 30)]
    columns += [Column("Several ways", 50), Column("Also seen", 26), Column("Example", 70)]
    rows: list[list[Value]] = [
        [
            term.source,
            term.count,
            "".join(map(with_count, term.renderings[:1])),
            *other_renderings(term, files),
            example_of(term),
            *["-".join(filter(None, term.languages.pair))] * has_pairs,
        ]
        for term in sorted(terms, key=lambda term: not term.is_inconsistent)
    ]
    return Table("Candidate terms", columns + [Column("Languages")] * has_pairs, rows)


def file_names(terms: Sequence[CandidateTerm]) -> dict[str, str]:
    """The examples' files by short names, as their folders are none of a client's business."""
    return short_names({e.file for term in terms for r in term.renderings for e in r.examples})


def other_renderings(term: CandidateTerm, files: dict[str, str]) -> tuple[str, str]:
    """Two cells: all renderings of an inconsistent term with their places, or else the minor."""
    if term.is_inconsistent:
        lines = (f"{with_count(r)} ({places_of(r.examples, files)})" for r in term.renderings)
        return "\n".join(lines), ""
    return "", "\n".join(map(with_count, term.renderings[1:]))


def example_of(term: CandidateTerm) -> str:
    texts = filter(None, map(without_tags, (term.example.source, term.example.target)))
    cut = (t if len(t) <= _LONGEST_EXAMPLE else t[:_LONGEST_EXAMPLE] + "…" for t in texts)
    return "\n".join(f"“{text}”" for text in cut)


def with_count(rendering: TermRendering) -> str:
    return f"{rendering.text} ×{rendering.count:,}"


def places_of(examples: Sequence[Example], files: dict[str, str]) -> str:
    return segments_named((files[example.file], example.segment) for example in examples)
