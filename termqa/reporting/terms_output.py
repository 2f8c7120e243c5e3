"""A list of terms as JSON, and as text: by category, then the problems, then a summary."""

from collections.abc import Iterator, Sequence

import msgspec

from termqa.banks.readings import Reading
from termqa.banks.term_list import TermList
from termqa.messages import count, printable
from termqa.reporting.page import Page
from termqa_importers.banks.contents import NOT_UNDERSTOOD
from termqa_importers.banks.records import Category, Check

_LONGEST_NOTE = 200
_MOST_PLACES = 6
# What people read. The categories' own names are for options, JSON and exports.
CATEGORY_NAMES = {
    "fixed": "one translation",
    "needs-processing": "interpreted",
    "informational": "for information",
}


def as_text(terms: TermList, sections: Sequence[str]) -> str:
    page = Page()
    # The name of the only bank would be the same on every line.
    prefix = f"{terms.banks[0]}, " if len(terms.banks) == 1 else ""
    lines = []
    for section in dict.fromkeys(sections):
        if items := list(_section(section, terms, page, prefix)):
            name = CATEGORY_NAMES.get(section, section.replace("-", " "))
            heading = page.line("", name.capitalize(), "", "cyan", 0)
            lines += [heading, *items, ""]
    return "\n".join([*lines, *_summary(terms, sections, page)])


def _section(section: str, terms: TermList, page: Page, prefix: str) -> Iterator[str]:
    if section == "problems":
        for problem in terms.problems:
            kind = problem.kind.replace("-", " ")
            places = [place.removeprefix(prefix) for place in problem.locations]
            if len(places) > _MOST_PLACES:
                places[_MOST_PLACES:] = [f"{len(places) - _MOST_PLACES} more"]
            yield page.line("  ", problem.term, f"  {kind}: {problem.reason}")
            yield page.line(f"    {'; '.join(places)}")
    elif section == "skipped":
        for row in terms.skipped:
            place = row.location.removeprefix(prefix)
            yield page.line(f"  {place}  ", row.reason, f": {_shortened(row.text)}")
    elif section == "not-understood":
        for row in terms.skipped:
            if row.reason == NOT_UNDERSTOOD:
                yield page.line(f"  {row.location.removeprefix(prefix)}  {_shortened(row.text)}")
    else:
        for entry in terms.entries:
            if entry.category == section or (section == "guesses" and entry.is_guess):
                yield from entry_lines(entry, page, prefix)


def entry_lines(entry: Reading, page: Page | None = None, prefix: str = "") -> Iterator[str]:
    page = page or Page()
    sides = [entry.source] if entry.status == "keep" else [entry.source, entry.target]
    terms = " → ".join(" | ".join(side) for side in sides if side)
    if entry.forbidden:
        terms += f"{', ' if terms else ''}not {' | '.join(entry.forbidden)}"
    terms = terms or " | ".join(entry.forbidden_in_source) or "(no term)"
    yield page.line("  ", terms, f"  {entry.location.removeprefix(prefix)}")
    if not entry.is_plain:
        yield page.line(f"    {entry.reason[:1].upper()}{entry.reason[1:]}.")
    if entry.note:
        yield page.line(f"    Note: {_shortened(entry.note)}")


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE].rsplit(" ", 1)[0] + " …"


def _summary(terms: TermList, sections: Sequence[str], page: Page) -> Iterator[str]:
    summary = terms.summary
    source, target = terms.languages.pair
    direction = f", {source or '?'} to {target or '?'}" if source or target else ""
    yield page.line(
        "",
        count(summary.entries, "entry", "entries"),
        f"{direction}: {summary.fixed:,} with one translation, "
        f"{summary.needs_processing:,} interpreted, {summary.informational:,} for information.",
        None,
        0,
    )
    extras = {
        "guesses": summary.guesses and count(summary.guesses, "guess", "guesses"),
        "problems": summary.problems and count(summary.problems, "problem"),
        "skipped": summary.skipped and f"{count(summary.skipped, 'line')} skipped",
    }
    sentences = [
        f"{words}{'' if section in sections else f' (--show {section})'}."
        for section, words in extras.items()
        if words
    ]
    if sentences:
        yield page.line(" ".join(sentences), indent=0)


class _Entry(msgspec.Struct, frozen=True, gc=False):
    location: str
    source: tuple[str, ...]
    target: tuple[str, ...]
    forbidden: tuple[str, ...]
    category: Category
    reason: str
    note: str
    check: Check
    is_guess: bool = msgspec.field(name="guess")


def as_json(terms: TermList) -> bytes:
    return msgspec.json.encode(
        {
            "summary": terms.summary,
            "languages": terms.languages,
            "entries": msgspec.convert(terms.entries, list[_Entry], from_attributes=True),
            "problems": terms.problems,
            "skipped": terms.skipped,
            "warnings": list(map(printable, terms.warnings)),
        }
    )
