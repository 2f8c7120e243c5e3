"""Writes a word or a term as a sentence needs it: its forms, capitals and apostrophes."""

import re
from itertools import product, takewhile

from rapidfuzz.distance import Prefix

from termqa.words.lemmas import Morphology
from termqa.words.markup import mask

_MOST_FORMS = 10
_MOST_PHRASES = 20
_SHORTEST_PART = 3


def word_forms(word: str, morphology: Morphology, in_any_sense: bool = False) -> list[str]:
    """A word and then its other forms, from the least changed, with its capitals.

    `in_any_sense`, nouvelle is not only a noun, but a form of nouveau too.
    """
    folded = morphology.language.fold(word)
    # A compound that the dictionary lacks inflects as its last part does.
    cuts = range(len(folded) - _SHORTEST_PART) if morphology.language.links else [0]
    part = next((folded[cut:] for cut in cuts if morphology.knows(folded[cut:])), "")
    changes = {(0, ending) for ending in morphology.language.usual_endings if not part}
    senses = morphology.lemmas(part).possible if in_any_sense and part else {part} - {""}
    for form in (form for sense in senses for form in morphology.forms(sense)):
        kept = Prefix.similarity(part, form)
        if kept and form.isalpha():
            changes.add((len(part) - kept, form[kept:]))
    ordered = sorted(changes, key=lambda change: (abs(change[0] - len(change[1])), change))
    others = (word[: len(word) - cut] + ending for cut, ending in ordered if cut < len(word))
    return list(dict.fromkeys([word, *others]))[:_MOST_FORMS]


def term_forms(term: str, morphology: Morphology) -> list[str]:
    """A term's forms. Only words before a function word inflect: taxes sur le carbone."""
    language, words = morphology.language, term.split(" ")
    heads = list(takewhile(lambda w: w.isalpha() and not language.is_function_word(w), words))[:3]
    if not heads:
        stem, hyphen, last = term.rpartition("-")
        forms = word_forms(last, morphology) if hyphen and last.isalpha() else []
        return [term, *(stem + hyphen + form for form in forms[1:])]
    options = [list(enumerate(word_forms(word, morphology))) for word in heads]
    ranked = sorted(product(*options), key=lambda forms: max(rank for rank, _ in forms))
    phrases = (" ".join([*(form for _, form in forms), *words[len(heads) :]]) for forms in ranked)
    return list(phrases)[:_MOST_PHRASES]


def dictionary_forms(words: str, morphology: Morphology) -> list[str]:
    """Make terms of words from a sentence, so that all their forms match: affiche, afficher.

    A matcher does as much for the words of a phrase by itself.
    """
    if not words.isalpha():
        return [words]
    lemmas = morphology.lemmas(morphology.language.fold(words))
    verbs = filter(morphology.is_verb, lemmas.possible)
    return list(dict.fromkeys([words, *sorted({*lemmas.likely, *verbs})]))


def in_case_of(text: str, span: tuple[int, int], form: str, keeps_capital: bool = False) -> str:
    """A form as it is written in place of a span. A first capital stays if a sentence starts."""
    old, form = text[slice(*span)], with_apostrophes_of(text, form)
    if old.isupper() and len(old) > 4:
        return form.upper()
    is_start = not any(map(str.isalnum, re.split("[.!?:]", mask(text[: span[0]]))[-1]))
    return form[0].upper() + form[1:] if old[0].isupper() and (is_start or keeps_capital) else form


def with_apostrophes_of(text: str, form: str) -> str:
    return form.replace("'", "’") if "’" in text and "'" not in text else form
