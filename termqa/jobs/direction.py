"""A document's two languages, and whether they are named the wrong way round."""

from itertools import islice

from termqa.banks.parsing.wording import known_words
from termqa.words.morphology import morphology
from termqa_importers.errors import InputError
from termqa_importers.languages import may_be_same
from termqa_importers.records import Document, Languages

_SAMPLE_SEGMENTS = 100
# Fewer words, or a smaller lead, could be chance: languages share many.
_FEWEST_WORDS = 20
_LEAD = 1.5


def named_languages(document: Document, options: Languages) -> Languages:
    """Join a file's languages with the options, which may add a region but not contradict."""
    tags = []
    sides = zip(("source", "target"), options.pair, document.languages.pair, strict=True)
    for side, given, named in sides:
        if not may_be_same(given, named):
            problem = f"its {side} is in {named}, and not in {given}"
            raise InputError(document.name, problem, f"Correct --{side}-lang")
        tags.append(max(given, named, key=len))
    return Languages(*tags)


def is_swapped(document: Document, languages: Languages) -> bool:
    if not (document.languages_are_doubtful and all(languages.pair)):
        return False
    sample = list(islice(document.segments(), _SAMPLE_SEGMENTS))
    texts = " ".join(s.source for s in sample), " ".join(s.target for s in sample)
    named, swapped = (
        [known_words(text, morphology(tag)) for text, tag in zip(texts, order.pair, strict=True)]
        for order in (languages, languages.reversed)
    )
    is_better_on_each_side = all(a <= b for a, b in zip(named, swapped, strict=True))
    return is_better_on_each_side and sum(swapped) > max(_FEWEST_WORDS, _LEAD * sum(named))
