"""Writes a word as a bank or a sentence needs it: its dictionary forms, and its apostrophes."""

from termqa.words.lemmas import Morphology


def dictionary_forms(words: str, morphology: Morphology) -> list[str]:
    """Make terms of words from a sentence, so that all their forms match: affiche, afficher.

    A matcher does as much for the words of a phrase by itself.
    """
    if not words.isalpha():
        return [words]
    lemmas = morphology.lemmas(morphology.language.fold(words))
    verbs = filter(morphology.is_verb, lemmas.possible)
    return list(dict.fromkeys([words, *sorted({*lemmas.likely, *verbs})]))


def with_apostrophes_of(text: str, form: str) -> str:
    return form.replace("'", "’") if "’" in text and "'" not in text else form
