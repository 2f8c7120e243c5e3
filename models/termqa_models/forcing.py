"""Makes a model write a term that it has left out, and go on from there in its own words."""

import re
from collections.abc import Callable, Iterator

from termqa_models.engine import Engine, Source
from termqa_models.tasks import Draft

_PLACES = 3
_WORD_START = re.compile(r"(?<![\w-])\w")


def forced(
    engine: Engine, source: Source, draft: Draft, lacking: Callable[[str], list[str]]
) -> list[Draft]:
    """Translations that start as a `draft` does, with more of the terms that it is `lacking`."""
    best = [draft]
    while terms := lacking(best[0].text):
        texts = engine.continuations(source, list(_starts(engine, source, best[0].text, terms[0])))
        texts = [text for text in dict.fromkeys(texts) if len(lacking(text)) < len(terms)]
        if not texts:
            break
        best = list(map(Draft, texts, map(sum, engine.log_probabilities(source, texts))))
        best.sort(key=lambda one: (len(lacking(one.text)), -one.log_probability))
    return best


def _starts(engine: Engine, source: Source, text: str, term: str) -> Iterator[list[str]]:
    """The subwords of a text up to each of the likeliest places for a term, and then its own."""
    cut = engine.subwords.target
    befores = [text[: word.start()] for word in _WORD_START.finditer(text)]
    starts = [before + (term if before else term[:1].upper() + term[1:]) for before in befores]
    ranked = sorted(
        # The last score is that of the translation's end.
        (-sum(scores[len(cut(before)) : -1]), len(cut(before)), cut(start))
        for before, start, scores in zip(
            befores, starts, engine.log_probabilities(source, starts), strict=True
        )
    )
    for _, place, subwords in ranked[:_PLACES]:
        yield subwords
        if len(subwords) > place + 1:
            # The sentence may need another ending.
            yield subwords[:-1]
