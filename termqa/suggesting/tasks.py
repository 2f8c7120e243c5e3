"""From a segment to a task for a model: its constraints, and the checks as their judge."""

from collections.abc import Iterator

from termqa.checks.checker import Checker
from termqa.checks.sides import Side
from termqa.checks.terms.comparison import Comparison
from termqa.checks.terms.other_uses import other_use
from termqa.matching.occurrences import Occurrence
from termqa.words.grammar import grammar_of
from termqa_importers.records import Segment
from termqa_models.schemes import Constraint
from termqa_models.tasks import Fault, Span, Task


def constraints_in(segment: Segment, checker: Checker) -> list[Constraint]:
    """Make a constraint of each term that is asked for. Of synonyms, the one in use stays."""
    target = checker.comparison(segment, segment.target).target
    used = set(map(target.term, target.occurrences))
    # What even an empty translation is excused for, such as a part of a name, is not asked for.
    empty, constraints = checker.comparison(segment, ""), []
    for term, finding in empty.shortfalls().items():
        words = next((text for text in finding.expected if text in used), finding.expected[0])
        if (finding.is_alarm or checker.has_inline_terms) and not finding.is_hidden:
            constraints += [constraint_for(o, empty.source, words) for o in _meant(empty, term)]
    return sorted(constraints, key=lambda constraint: constraint.start)


def _meant(comparison: Comparison, term: int) -> list[Occurrence]:
    """A term's occurrences, but not those in another use, such as a verb beside the bank's noun."""
    asked, concept = comparison.asked[term], comparison.rules.by_source[term].concept
    words = comparison.target.matcher.morphology
    return [o for o in asked if not other_use(concept, o, comparison.source, words)] or asked


def task_for(segment: Segment, checker: Checker) -> Task:
    """Set a model its task. Every alarm is a fault, and a variant is too."""
    constraints = constraints_in(segment, checker)
    asked = {(c.start, c.end) for c in constraints}

    def faults(text: str) -> list[Fault]:
        return list(_faults(checker.comparison(segment, text), asked))

    return Task(segment.source, segment.target, constraints, faults)


def _faults(comparison: Comparison, asked: set[Span]) -> Iterator[Fault]:
    yield from (Fault(ban.reason, ban.source_span) for ban in comparison.bans if not ban.is_hidden)
    for term, finding in comparison.shortfalls().items():
        if (finding.is_alarm or finding.kind == "variant") and finding.source_span in asked:
            # Where a forbidden term stands for it, that is its fault.
            wanted = sorted(_meant(comparison, term), key=lambda o: o.span == finding.source_span)
            known = min(comparison.present[term], len(wanted) - 1) + len(comparison.bans_of(term))
            yield from (Fault(finding.reason, occurrence.span) for occurrence in wanted[known:])


def constraint_for(occurrence: Occurrence, source: Side, target: str) -> Constraint:
    """Make a constraint of an occurrence, with the grammar that its words carried."""
    written, term = source.written(occurrence), source.term(occurrence)
    case = "<C>" if written[:1].isupper() else ""
    if written.isupper() and sum(map(str.isupper, written)) > 1:
        case = "<U>"
    # A sign such as ™ is no word, so it stays in the source, and must not come twice.
    if (sign := source.text[occurrence.end :][:1]) and sign in "™®©":
        target = target.removesuffix(sign)
    words, listed = (
        [token.text for token in source.matcher.tokens(text) if token.is_word]
        for text in (written, term)
    )
    tags = grammar_of(words, listed, source.matcher.morphology)
    return Constraint(*occurrence.span, target, case, tuple(f"<{tag}>" for tag in tags))
