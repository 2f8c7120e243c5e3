"""The grammar that the words of a term carry in a text, as the tags of morph-masking."""

from collections.abc import Sequence

from termqa.words import basque
from termqa.words.lemmas import Morphology


def grammar_of(
    words: Sequence[str], listed: Sequence[str], morphology: Morphology
) -> tuple[str, ...]:
    """The tags of a term, from its folded `words` in a text and those `listed` in the bank."""
    if not words or not listed:
        return ()
    if morphology.language.grammar == "basque":
        return _basque(words[-1], listed[-1])
    changed = [word for word, entry in zip(words, listed, strict=False) if word != entry]
    # A bank may list a plural, too.
    tag = _by_ending(changed[-1] if changed else words[-1], morphology)
    return (tag,) if tag and (changed or tag == "+pl") else ()


def _by_ending(word: str, morphology: Morphology) -> str:
    tags = morphology.language.grammar_tags
    if not tags or not any(map(morphology.knows, morphology.lemmas(word).likely - {word})):
        return tags.get("s", "") if word.endswith("s") and not morphology.knows(word) else ""
    return next((tag for ending, tag in tags.items() if word.endswith(ending)), "")


def _basque(word: str, lemma: str) -> tuple[str, ...]:
    """The tags of a phrase's last word: the fewest cases, and then a definite reading."""
    readings = [analysis.tags for analysis in basque.analyses(word) if analysis.lemma == lemma]
    return min(readings, key=_unlikeliness, default=()) if word != lemma else ()


def _unlikeliness(tags: tuple[str, ...]) -> tuple[int, bool]:
    cases = [tag for tag in tags if tag not in ("+a", "+pl")]
    return len(cases), len(cases) == len(tags)
