"""Which of a term's renderings are rivals, and whether they make the term inconsistent."""

from collections.abc import Sequence

from msgspec.structs import replace

from termqa.analysis.extraction.candidates import Candidate
from termqa.analysis.extraction.families import are_one_family
from termqa.analysis.extraction.records import Example, TermRendering
from termqa.analysis.extraction.renderings import Counted
from termqa.analysis.extraction.wordings import Key
from termqa.words.lemmas import Morphology

_EXAMPLES = 3
# A word of the usual rendering's family counts as that one, unless it has this share of its uses.
_OF_THE_FAMILY = 0.2
# The least share of a term's renderings at which a rival matters: one that is seen once; one
# that may be no other choice of term, as a verb's or the source's own word; and any other.
_ONCE, _DOUBTFUL, _RECURRING = 0.12, 0.1, 0.02
_TOLD = 0.4


def listed(
    found: list[Counted], segments: Sequence[Example], repeats: Sequence[int], target: Morphology
) -> list[TermRendering]:
    """Add up each wording with its forms and derivations, and put the commonest first."""
    counts = [sum(repeats[row] * times for row, times in each.rows.items()) for each in found]
    renderings: dict[Key, TermRendering] = {}
    for count, each in sorted(zip(counts, found, strict=True), key=lambda pair: -pair[0]):
        text, key = each.wording.text, each.wording.key
        kin = next((other for other in renderings if are_one_family(key, other, target)), None)
        if kin and (earlier := renderings[kin]):
            is_minor = count < max(3, _OF_THE_FAMILY * earlier.count)
            if is_minor or earlier.is_rival or kin == key or text.lower() == earlier.text.lower():
                renderings[kin] = replace(earlier, count=earlier.count + count)
                continue
        if len(each.rows) > 1 or count >= _ONCE * sum(counts):
            examples = [segments[row] for row in sorted(each.wording.rows[:_EXAMPLES])]
            renderings[key] = TermRendering(text, count, bool(renderings) and not kin, examples)
    ordered = list(renderings.values())
    return ordered[:1] + sorted(ordered[1:], key=lambda rendering: -rendering.count)


def is_inconsistent(term: Candidate, renderings: list[TermRendering], translated: int) -> bool:
    """Whether a term has a rival that is worth a look. A general word may well have several.

    Of its `translated` uses, a good part must have been told: else all may be the aligner's slips.
    """
    total, is_noun = sum(r.count for r in renderings), term.kind in ("noun", "name")
    for rival in (rendering for rendering in renderings if rendering.is_rival):
        is_copy = term.text.lower()[:-1] in rival.text.lower()
        least = _RECURRING if is_noun and not is_copy else _DOUBTFUL
        if rival.count >= total * (least if rival.count > 1 else _ONCE if is_noun else 1):
            return not term.is_general and total >= _TOLD * translated
    return False
