"""simplemma's word lists, compiled once into a form that opens in milliseconds."""

import zlib
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path

import marisa_trie
import msgspec

from termqa import cache
from termqa.words.compounds import learn_short_parts
from termqa.words.endings import Endings, changing_ends, constant_part, learn_endings
from termqa.words.language import Language

# Raise it when the compiled form changes, so that older caches are left alone.
_FORMAT = 1
_FORMS_TO_LEARN_FROM = 400_000


class _Compiled(msgspec.Struct, frozen=True):
    pairs: bytes
    irregular: bytes
    verbs: bytes
    names: bytes
    short_parts: frozenset[str]
    endings: Endings
    changing_ends: dict[str, int]


class Dictionary:
    """Folded words and their lemmas."""

    def __init__(self, compiled: _Compiled) -> None:
        self._pairs = marisa_trie.Trie().frombytes(compiled.pairs)
        self._irregular = marisa_trie.Trie().frombytes(compiled.irregular)
        self._verbs = marisa_trie.Trie().frombytes(compiled.verbs)
        self._names = marisa_trie.Trie().frombytes(compiled.names)
        self.short_parts = compiled.short_parts
        self.endings = compiled.endings
        self._changing_ends = compiled.changing_ends

    def lemmas(self, word: str) -> list[str]:
        return [pair[len(word) + 1 :] for pair in self._pairs.keys(word + "\t")]

    def starts(self, lemma: str) -> list[str]:
        """Every form of a lemma, listed or guessed, starts with one of these."""
        irregular = [pair[len(lemma) + 1 :] for pair in self._irregular.keys(lemma + "\t")]
        return [constant_part(lemma, self._changing_ends), *irregular]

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
    recipe = (_FORMAT, language)
    fingerprint = zlib.crc32(
        word_list.read_bytes() + msgspec.json.encode(recipe, order="deterministic")
    )
    stored = cache.cached(
        f"dictionary-{language.code}-{fingerprint:08x}",
        lambda: msgspec.msgpack.encode(_compile(language)),
    )
    return Dictionary(msgspec.msgpack.decode(stored, type=_Compiled))


def _word_list(language: Language) -> Path:
    # Importing simplemma takes longer than a small job does.
    package = find_spec("simplemma")
    assert package and package.origin
    folder = Path(package.origin).parent / "strategies" / "dictionaries" / "data"
    return folder / f"{language.dictionary or language.code}.plzma"


def _compile(language: Language) -> _Compiled:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    listed = DefaultDictionaryFactory().get_dictionary(language.dictionary or language.code)
    words = dict(listed.items())
    pairs = language.fold("\n".join(map("\t".join, words.items()))).split("\n")
    paradigms: defaultdict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        form, _, lemma = pair.partition("\t")
        if form != lemma:
            paradigms[lemma].add(form)
    verbs = [
        lemma
        for lemma, forms in paradigms.items()
        if lemma.endswith(language.infinitives)
        and any(form.endswith(language.conjugated) for form in forms)
    ]
    names = {
        language.fold(lemma)
        for lemma in set(words.values())
        if (lemma.isupper() if language.nouns_have_capitals else lemma[:1].isupper())
        and lemma.lower() not in words
    }
    sample = dict(list(paradigms.items())[:: 1 + len(pairs) // _FORMS_TO_LEARN_FROM])
    endings = learn_endings(sample)
    changed = changing_ends(endings)
    irregular = [
        f"{lemma}\t{form}"
        for lemma, forms in paradigms.items()
        for start in [constant_part(lemma, changed)]
        for form in forms
        if not form.startswith(start)
    ]
    return _Compiled(
        marisa_trie.Trie(
            pairs + [f"{lemma}\t{lemma}" for lemma in paradigms], num_tries=1
        ).tobytes(),
        marisa_trie.Trie(irregular).tobytes(),
        marisa_trie.Trie(verbs).tobytes(),
        marisa_trie.Trie(names).tobytes(),
        learn_short_parts(paradigms.keys(), language),
        endings,
        changed,
    )
