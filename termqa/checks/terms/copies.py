"""Excuses a term that the translation copies as part of a name, a label or a command."""

import re
from itertools import islice

from msgspec.structs import replace

from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.copied_text import Copy, copies_of
from termqa.findings import Finding, Span, gravity
from termqa.matching.occurrences import Occurrence
from termqa.words.markup import OBJECT

# No name or command comes this often in one segment, and each one is searched for.
_MOST_OCCURRENCES = 30
_MOST_CODE = 5
_NOT_A_LETTER = re.compile(r"[\W_]+")


def shortfalls_beside_copies(comparison: Comparison) -> dict[int, Finding]:
    """Give a comparison's shortfalls, with a note for each alarm that a copy explains."""
    shortfalls = comparison.shortfalls()
    copies: dict[int, dict[Occurrence, Copy]] = {}
    for term, finding in shortfalls.items():
        if not finding.is_alarm or finding.kind == "forbidden":
            continue
        if found := _copies_of(term, comparison):
            copies[term] = found
        elif reason := _written_as_code(term, comparison):
            shortfalls[term] = _note(finding, reason, finding.source_span)
    if not copies:
        return shortfalls
    every = {occurrence: copy for found in copies.values() for occurrence, copy in found.items()}
    left = _without(every, comparison, shortfalls[next(iter(copies))].position).shortfalls()
    for term, found in copies.items():
        occurrence, copy = next(iter(found.items()))
        alarm = shortfalls[term]
        rest = left.get(term) or _note(alarm, copy.reason, occurrence.span)
        # A copy never makes a finding worse.
        shortfalls[term] = max(rest, alarm, key=gravity)
    return shortfalls


def _copies_of(term: int, comparison: Comparison) -> dict[Occurrence, Copy]:
    concept, target = comparison.rules.by_source[term].concept, comparison.target
    if concept.keep:
        return {}
    has_capitals = any(text[1:] != text[1:].lower() for text in concept.allowed)
    is_name = has_capitals and not target.matcher.language.nouns_have_capitals
    return copies_of(comparison.asked[term][:_MOST_OCCURRENCES], comparison.source, target, is_name)


def _note(alarm: Finding, reason: str, span: Span | None) -> Finding:
    return replace(
        alarm, kind="variant", severity="note", reason=reason, source_span=span, target_span=None
    )


def _without(copies: dict[Occurrence, Copy], comparison: Comparison, row: int) -> Comparison:
    """Compare again, as if neither side had the copied words."""
    source, target = comparison.source, comparison.target
    in_source = {place for occurrence in copies for place in range(*occurrence.span)}
    in_target = {place for copy in copies.values() for place in range(*copy.span)}
    wanted = [o for o in source.occurrences if not {o.start, o.end - 1} <= in_source]
    found = [o for o in target.occurrences if o.start not in in_target]
    text = "".join(OBJECT if place in in_target else c for place, c in enumerate(target.text))
    sides = Side(source.text, source.matcher, wanted), Side(text, target.matcher, found)
    return Comparison(*sides, comparison.rules, row)


def _written_as_code(term: int, comparison: Comparison) -> str:
    """Find the one missing term, in either language, in code that only the translation has."""
    source, target, asked = comparison.source, comparison.target, comparison.asked[term]
    if not target.code or len(asked) != comparison.present[term] + 1:
        return ""
    written, allowed = source.written(asked[0]), comparison.rules.by_source[term].allowed
    for code in islice((code for code in target.code if code not in source.code), _MOST_CODE):
        # A compound may start with the source's code: /etc/hosts-bestand.
        first, _, rest = code.rpartition("-")
        if first not in source.code and len(target.code) <= len(source.code):
            continue
        words = _NOT_A_LETTER.sub(" ", rest if first in source.code else code)
        is_copy = code.endswith("`") and code.rstrip("`").rpartition("`")[2].lstrip("!") == written
        if is_copy or not target.matcher.find([words]).terms_in(0).isdisjoint(allowed):
            return f"the translation writes it as code: {code}"
    return ""
