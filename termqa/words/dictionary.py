"""A language's dictionary, compiled once from simplemma's word list to open in milliseconds."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

import marisa_trie
import msgspec
from msgspec import Struct

from termqa import cache
from termqa.words.compounds import learn_short_parts
from termqa.words.endings import Endings, changing_ends, constant_part, learn_endings
from termqa.words.language import Language, without_accents

_FORMS_TO_LEARN_FROM = 400_000
# Raise it when the compiled form changes, so that older caches are left alone.
_FORMAT = 1
# What compiling reads of a language. A change in any other fact leaves the cache valid.
_FACTS_USED = (
    "dictionary", "letters", "optional_marks", "dotless_i", "accents_never_inflect",
    "nouns_have_capitals", "links", "infinitives", "conjugated",
)  # fmt: skip


class _Compiled(Struct, frozen=True):
    """A dictionary as it is cached. Bytes are tries, and a pair is two words around a tab."""

    form_and_lemma: bytes
    # Only the forms that do not start as their lemma does.
    lemma_and_form: bytes
    verbs: bytes
    names: bytes
    short_parts: frozenset[str]
    endings: Endings
    changing_ends: dict[str, int]


class Dictionary:
    """Folded words and their lemmas."""

    def __init__(self, compiled: _Compiled) -> None:
        self._pairs = marisa_trie.Trie().frombytes(compiled.form_and_lemma)
        self._irregular = marisa_trie.Trie().frombytes(compiled.lemma_and_form)
        self._verbs = marisa_trie.Trie().frombytes(compiled.verbs)
        self._names = marisa_trie.Trie().frombytes(compiled.names)
        self.short_parts = compiled.short_parts
        self.endings = compiled.endings
        self._changing_ends, self.size = compiled.changing_ends, len(self._pairs)

    def lemmas(self, word: str) -> list[str]:
        return [pair[len(word) + 1 :] for pair in self._pairs.keys(word + "\t")]

    def starts(self, lemma: str) -> list[str]:
        """What the forms of a lemma, listed or guessed, start with."""
        irregular = [pair[len(lemma) + 1 :] for pair in self._irregular.keys(lemma + "\t")]
        return [constant_part(lemma, self._changing_ends), *irregular]

    def forms(self, lemma: str) -> list[str]:
        pairs = (pair for start in self.starts(lemma) for pair in self._pairs.keys(start))
        return [pair.partition("\t")[0] for pair in pairs if pair.endswith(f"\t{lemma}")]

    def lemmas_from(self, start: str) -> set[str]:
        lemmas = {pair.partition("\t")[2] for pair in self._pairs.keys(start)}
        return {lemma for lemma in lemmas if lemma.startswith(start)}

    def knows(self, word: str) -> bool:
        return bool(self._pairs.keys(word + "\t"))

    def is_verb(self, lemma: str) -> bool:
        return lemma in self._verbs

    def is_name(self, word: str) -> bool:
        """Whether the word is only ever written with a capital, for a reason other than grammar."""
        return word in self._names


def open_dictionary(language: Language) -> Dictionary | None:
    word_list = _word_list(language)
    if not word_list.exists():
        return None
    recipe = (_FORMAT, [getattr(language, fact) for fact in _FACTS_USED])
    fingerprint = zlib.crc32(
        word_list.read_bytes() + msgspec.json.encode(recipe, order="deterministic")
    )
    stored = cache.cached(
        f"dictionary-{language.code}-{fingerprint:08x}",
        lambda: msgspec.msgpack.encode(_compiled(language)),
    )
    return Dictionary(msgspec.msgpack.decode(stored, type=_Compiled))


def _word_list(language: Language) -> Path:
    # Importing simplemma takes longer than a small job does.
    package = find_spec("simplemma")
    assert package and package.origin
    folder = Path(package.origin).parent / "strategies" / "dictionaries" / "data"
    return folder / f"{language.dictionary or language.code}.plzma"


def _compiled(language: Language) -> _Compiled:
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
    return _Compiled(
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
    """Whether a listed form is a careless spelling, such as Etats, and so an error to report."""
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
