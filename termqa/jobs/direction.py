"""A document's two languages, and whether its text is really in them."""

from collections.abc import Iterable
from itertools import islice

from termqa.words.identification import (
    Columns,
    are_swapped,
    fit_another,
    is_foreign,
    telling_words,
)
from termqa_importers.errors import InputError
from termqa_importers.languages import may_be_same
from termqa_importers.records import Document, Languages, Segment

_SEARCHED, _SAMPLED = 1000, 100
# A job has names and quotations in any language, so it takes more words to tell than a bank does.
_FEWEST_WORDS = 6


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


def sampled(segments: Iterable[Segment]) -> Columns:
    translated = (s for s in islice(segments, _SEARCHED) if s.target)
    pairs = [(s.source, s.target) for s in islice(translated, _SAMPLED)]
    # One long segment in another language must not outweigh several short ones.
    return telling_words(pairs, max(4, 24 // max(1, len(pairs))))


def wrong_language(document: Document, sample: Columns, languages: Languages) -> InputError | None:
    """Say so if a document is plainly not in its languages, as its check would mean nothing."""
    source, target = languages.pair
    if document.is_garbled_in and document.is_garbled_in(languages):
        problem = "it is not in Unicode and names no languages, so its accents cannot be told"
        cure = f"Save it as UTF-8, or give --source-lang {source} --target-lang {target}"
        return InputError(document.name, problem, cure)
    if are_swapped(sample, languages):
        problem = f"its source seems to be in {target} and its translation in {source}"
        cure = (
            f"If the job goes that way, give --source-lang {target} --target-lang {source}. "
            "If its columns are the wrong way round, head them source and target"
        )
        if any(document.languages.pair):
            cure = "Correct the languages that the file names"
        return InputError(document.name, problem, cure)
    for side, words, tag in zip(("source", "translation"), sample, languages.pair, strict=True):
        if is_foreign(words, tag) or (
            len(words) >= _FEWEST_WORDS and fit_another(words, tag, languages)
        ):
            problem = f"its {side} does not seem to be in {tag} (“{'”, “'.join(words[:3])}”…)"
            return InputError(
                document.name, problem, "Check the file, its columns and its languages"
            )
    return None
