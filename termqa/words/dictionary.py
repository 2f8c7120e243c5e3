"""A language's dictionary: compiled on its first use, and opened in milliseconds after that."""

import zlib
from importlib.util import find_spec
from pathlib import Path

import marisa_trie
import msgspec

from termqa import cache
from termqa.words.endings import constant_part
from termqa.words.language import Language
from termqa.words.word_lists import Compiled, compile_word_list

# Raise it when the compiled form changes, so that older caches are left alone.
_FORMAT = 1


class Dictionary:
    """Folded words and their lemmas."""

    def __init__(self, compiled: Compiled) -> None:
        self._pairs = marisa_trie.Trie().frombytes(compiled.form_and_lemma)
        self._irregular = marisa_trie.Trie().frombytes(compiled.lemma_and_form)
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

    def forms(self, lemma: str) -> list[str]:
        pairs = (pair for start in self.starts(lemma) for pair in self._pairs.keys(start))
        return [pair.partition("\t")[0] for pair in pairs if pair.endswith(f"\t{lemma}")]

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
        lambda: msgspec.msgpack.encode(compile_word_list(language)),
    )
    return Dictionary(msgspec.msgpack.decode(stored, type=Compiled))


def _word_list(language: Language) -> Path:
    # Importing simplemma takes longer than a small job does.
    package = find_spec("simplemma")
    assert package and package.origin
    folder = Path(package.origin).parent / "strategies" / "dictionaries" / "data"
    return folder / f"{language.dictionary or language.code}.plzma"
