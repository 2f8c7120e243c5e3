"""From an occurrence of a term to a constraint, with the grammar that its words carried."""

from termqa.checks.sides import Side
from termqa.matching.occurrences import Occurrence
from termqa.words.grammar import grammar_of
from termqa_models.schemes import Constraint


def constraint_for(occurrence: Occurrence, source: Side, target: str) -> Constraint:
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
