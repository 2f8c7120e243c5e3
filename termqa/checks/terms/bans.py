"""Which forbidden terms in a translation are really used as such."""

from collections.abc import Iterator, Mapping

from rapidfuzz.distance import OSA

from termqa.checks.sides import Side
from termqa.checks.terms.capitals import has_its_capitals
from termqa.checks.terms.rules import Rules, as_guess
from termqa.findings import Finding, flag
from termqa.matching.occurrences import Occurrence
from termqa.matching.overlaps import longest

BySourceTerm = Mapping[int, list[Occurrence]]


def forbidden(
    free: list[Occurrence],
    target: Side,
    wanted: BySourceTerm,
    rendered: BySourceTerm,
    rules: Rules,
    row: int,
) -> Iterator[Finding]:
    """Flag the banned terms among the `free` occurrences, which are no part of an allowed term.

    A ban for one source term comes before a ban everywhere, since it has a replacement.
    """
    bans = {}
    for occurrence in free:
        term = target.term(occurrence)
        applying = [
            r
            for r in rules.forbidding.get(occurrence.term, ())
            if (r.source is None or wanted.get(r.source))
            and (term not in r.concept.case_sensitive or has_its_capitals(occurrence, target))
        ]
        if applying and not _is_licensed(occurrence, target, wanted, rendered, rules):
            ranks = [(r.is_muted, term in r.concept.guessed, r.source is None) for r in applying]
            bans[occurrence] = applying[ranks.index(min(ranks))]
    for occurrence in longest(list(bans)):
        rule = bans[occurrence]
        finding = flag("forbidden", f"“{target.written(occurrence)}” is forbidden", occurrence.span)
        if target.term(occurrence) in rule.concept.guessed:
            finding = as_guess(finding)
        in_source = None if rule.source is None else wanted[rule.source][0].span
        yield rule.about(finding, in_source, row)


def _is_licensed(
    banned: Occurrence, target: Side, wanted: BySourceTerm, rendered: BySourceTerm, rules: Rules
) -> bool:
    """Whether a forbidden word is, in this place, a term that is allowed."""
    for term, found in rendered.items():
        if banned.term in rules.by_source[term].forbidden:
            # Of two spellings that the matcher takes for one, the text is the closer.
            alike = [o for o in found if o.span == banned.span]
            if any(_distance(o, target) <= _distance(banned, target) for o in alike):
                return True
        elif any(o.span == banned.span for o in found[: len(wanted[term])]):
            return True
    return False


def _distance(occurrence: Occurrence, target: Side) -> tuple[int, int]:
    written, term = target.written(occurrence), target.term(occurrence)
    return OSA.distance(written.lower(), term.lower()), OSA.distance(written, term)
