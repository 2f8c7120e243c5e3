"""From a segment to a task for a model: its constraints, and the matcher as their judge."""

from collections.abc import Iterator

from termqa.checks.checker import Checker
from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.suggesting.constraints import constraint_for
from termqa_importers.records import Segment
from termqa_models.schemes import Constraint
from termqa_models.tasks import Fault, Span, Task


def constraints_in(segment: Segment, checker: Checker) -> list[Constraint]:
    """For each term that the source asks for. Of synonyms, the one that is in use stays."""
    source, target, rules = checker.sides(segment, segment.target)
    used = {occurrence.term for occurrence in target.occurrences}
    constraints = []
    # What even an empty translation is excused for, such as a part of a name, is not asked for.
    for shortfall, verdict in Comparison(source, Side("", checker.target, []), rules).shortfalls():
        allowed = shortfall.rule.allowed
        term = checker.target.terms[next((own for own in allowed if own in used), allowed[0])]
        if verdict.severity != "note" or checker.has_own_terms:
            constraints += [constraint_for(own, source, term) for own in shortfall.wanted]
    return sorted(constraints, key=lambda constraint: constraint.start)


def task_for(segment: Segment, checker: Checker, is_strict: bool) -> Task:
    """If it `is_strict`, a variant of a term is a fault too, and otherwise only an alarm is."""
    constraints = constraints_in(segment, checker)
    terms = {(own.start, own.end): own.target for own in constraints}

    def faults(text: str) -> list[Fault]:
        return list(_faults(Comparison(*checker.sides(segment, text)), terms, is_strict))

    def rendered(text: str) -> list[Span]:
        return [own.span for own in Comparison(*checker.sides(segment, text)).rendered()]

    return Task(segment.source, segment.target, constraints, faults, rendered)


def _faults(comparison: Comparison, terms: dict[Span, str], is_strict: bool) -> Iterator[Fault]:
    bans = comparison.bans()
    for flag in bans:
        term = next(iter(flag.concept.allowed), "")
        place = flag.source_span
        yield Fault(flag.verdict.reason, terms.get(place or (0, 0), term), place, flag.verdict.span)
    for shortfall, verdict in comparison.shortfalls(bans):
        is_sure = verdict.severity != "note" or (is_strict and verdict.kind == "variant")
        if (is_sure or verdict.kind == "fewer") and shortfall.unmet.span in terms:
            # Where a forbidden term stands for it, that is its fault.
            known = min(shortfall.present, len(shortfall.wanted) - 1)
            known += sum(flag.concept is shortfall.rule.concept for flag in bans)
            span = None if any(flag.verdict.span == verdict.span for flag in bans) else verdict.span
            for own in shortfall.wanted[known:]:
                yield Fault(verdict.reason, terms[own.span], own.span, span, not is_sure)
