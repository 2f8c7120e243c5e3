"""Compiles one of simplemma's word lists into all that termqa learns from it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import marisa_trie
from msgspec import Struct

from termqa.words.compounds import learn_short_parts
from termqa.words.endings import Endings, changing_ends, constant_part, learn_endings
from termqa.words.language import Language, without_accents

_FORMS_TO_LEARN_FROM = 400_000


class Compiled(Struct, frozen=True):
    """The bytes are tries. A pair is two words with a tab between them."""

    form_and_lemma: bytes
    # Only the forms that do not start as their lemma does.
    lemma_and_form: bytes
    verbs: bytes
    names: bytes
    short_parts: frozenset[str]
    endings: Endings
    changing_ends: dict[str, int]


def compile_word_list(language: Language) -> Compiled:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    words = DefaultDictionaryFactory().get_dictionary(language.dictionary or language.code)
    written: defaultdict[str, list[str]] = defaultdict(list)
    for form, lemma in words.items():
        if not (language.accents_never_inflect and _lacks_accent(form, lemma)):
            written[lemma].append(form)
    paradigms: defaultdict[str, set[str]] = defaultdict(set)
    for lemma, forms in written.items():
        lemma, *forms = language.fold("\n".join([lemma, *forms])).split("\n")
        paradigms[lemma].update(form for form in forms if form != lemma)
    inflected = {lemma: forms for lemma, forms in paradigms.items() if forms}
    every = 1 + len(words) // _FORMS_TO_LEARN_FROM
    endings = learn_endings(dict(list(inflected.items())[::every]))
    changed = changing_ends(endings)
    return Compiled(
        _trie(f"{form}\t{lemma}" for lemma, forms in paradigms.items() for form in (lemma, *forms)),
        _trie(_irregular(inflected, changed)),
        _trie(lemma for lemma, forms in inflected.items() if _is_verb(lemma, forms, language)),
        _trie(language.fold(lemma) for lemma in written if _is_name(lemma, words, language)),
        learn_short_parts(inflected.keys(), language),
        endings,
        changed,
    )


def _trie(keys: Iterator[str]) -> bytes:
    return bytes(marisa_trie.Trie(keys, num_tries=1).tobytes())


def _lacks_accent(form: str, lemma: str) -> bool:
    """The lists hold careless spellings, such as Etats for États, which are errors to report."""
    if lemma.isascii() or form == lemma:
        return False
    form, lemma = form.lower(), lemma.lower()
    plain = without_accents(lemma)
    return form == plain != lemma or (form[0] != lemma[0] and form[:4] == plain[:4])


def _irregular(paradigms: Mapping[str, set[str]], changed: Mapping[str, int]) -> Iterator[str]:
    for lemma, forms in paradigms.items():
        start = constant_part(lemma, changed)
        yield from (f"{lemma}\t{form}" for form in forms if not form.startswith(start))


def _is_verb(lemma: str, forms: set[str], language: Language) -> bool:
    return lemma.endswith(language.infinitives) and any(
        form.endswith(language.conjugated) for form in forms
    )


def _is_name(lemma: str, words: Mapping[str, str], language: Language) -> bool:
    has_capital = lemma.isupper() if language.nouns_have_capitals else lemma[:1].isupper()
    return has_capital and lemma.lower() not in words
