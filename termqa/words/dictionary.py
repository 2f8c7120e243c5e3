"""A language's dictionary, compiled once from simplemma's word list to open in milliseconds."""

import lzma
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain, islice, starmap
from pathlib import Path

import marisa_trie
import msgspec
from msgspec import Struct
from rapidfuzz.distance import Prefix

from termqa import cache
from termqa.words.compounds import learn_short_parts
from termqa.words.endings import Endings, changing_ends, constant_part, learn_endings
from termqa.words.language import Language, without_accents

_FORMS_TO_LEARN_FROM = 400_000
# A count is written as one character, from this one on.
_NO_LETTERS = ord("0")
# Raise it when the compiled form changes, so that older caches are left alone.
_FORMAT = 3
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
        pairs = self._pairs.keys(word + "\t")
        return [_lemma(pair, len(word)) for pair in pairs] if pairs else pairs

    def starts(self, lemma: str) -> list[str]:
        """What the forms of a lemma, listed or guessed, start with."""
        irregular = [pair[len(lemma) + 1 :] for pair in self._irregular.keys(lemma + "\t")]
        return [constant_part(lemma, self._changing_ends), *irregular]

    def forms(self, lemma: str) -> list[str]:
        pairs = (pair for start in self.starts(lemma) for pair in self._from(start))
        return [form for form, other in pairs if other == lemma]

    def lemmas_from(self, start: str) -> set[str]:
        return {lemma for _, lemma in self._from(start) if lemma.startswith(start)}

    def _from(self, start: str) -> Iterator[tuple[str, str]]:
        """The forms that start so, each with a lemma."""
        for pair in self._pairs.keys(start):
            tab = pair.index("\t")
            yield pair[:tab], _lemma(pair, tab)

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
    written, size = _listed_forms(language)
    names = _names(written, language)
    paradigms = _folded(written, language)
    inflected = {lemma: forms for lemma, forms in paradigms.items() if _inflects(lemma, forms)}
    sample = islice(inflected.items(), 0, None, 1 + size // _FORMS_TO_LEARN_FROM)
    endings = learn_endings({lemma: _other_forms(lemma, forms) for lemma, forms in sample})
    changed = changing_ends(endings)
    irregular: list[str] = []

    def pairs(lemma: str, forms: str) -> list[bytes]:
        start = constant_part(lemma, changed) if lemma in inflected else lemma
        if forms.count(f"\n{start}") == forms.count("\n"):
            return _pairs(forms, lemma, len(start))
        others = [form for form in forms.split("\n") if not form.startswith(start)]
        irregular.extend(f"{lemma}\t{form}" for form in others)
        return _pairs(forms, lemma, min(Prefix.similarity(form, lemma) for form in others))

    return _Compiled(
        _trie(chain.from_iterable(starmap(pairs, paradigms.items()))),
        _trie(map(str.encode, irregular)),
        _trie(
            lemma.encode() for lemma, forms in inflected.items() if _is_verb(lemma, forms, language)
        ),
        _trie(map(str.encode, names)),
        learn_short_parts(inflected.keys(), language),
        endings,
        changed,
    )


def _listed_forms(language: Language) -> tuple[dict[str, str], int]:
    """Read each lemma's forms as the lines of one text, and count the list's entries.

    simplemma's public reader builds a table of all forms, which for Finnish takes a gigabyte.
    """
    from simplemma.strategies.dictionaries import frontcode

    stream = lzma.decompress(_word_list(language).read_bytes())
    is_reversed, size, start = frontcode._read_header(stream)
    listed: defaultdict[bytes, list[bytes]] = defaultdict(list)
    for _, form, lemma in frontcode._iter_records(stream, start):
        listed[lemma].append(form)
    step = -1 if is_reversed else 1
    written = {
        lemma[::step].decode(): b"\n".join(forms)[::step].decode()
        for lemma, forms in listed.items()
    }
    return written, size


def _folded(written: dict[str, str], language: Language) -> dict[str, str]:
    """Fold the lemmas, each with lines of itself and then its forms, of which some repeat."""
    paradigms: dict[str, str] = {}
    for lemma, listed in written.items():
        if language.accents_never_inflect and not lemma.isascii():
            listed = "\n".join(f for f in listed.split("\n") if not _lacks_accent(f, lemma))
        if listed:
            # The Dutch list marks the parts of some lemmas: uit_voeren.
            lemma = language.fold(lemma).replace("_", "") or lemma
            paradigms[lemma] = f"{paradigms.get(lemma, lemma)}\n{language.fold(listed)}"
    return paradigms


def _inflects(lemma: str, forms: str) -> bool:
    return forms != lemma + f"\n{lemma}" * forms.count("\n")


def _other_forms(lemma: str, forms: str) -> set[str]:
    return set(forms.split("\n")) - {lemma}


def _pairs(forms: str, lemma: str, shared: int) -> list[bytes]:
    """Write each form with a tab, how many letters it shares with its lemma, and the lemma's rest.

    The keys' ends are then few and short, which makes the trie small and quick to build.
    """
    end = f"\t{chr(_NO_LETTERS + shared)}{lemma[shared:]}\n".encode()
    return f"{forms}\n".encode().replace(b"\n", end).splitlines()


def _lemma(pair: str, tab: int) -> str:
    return pair[: ord(pair[tab + 1]) - _NO_LETTERS] + pair[tab + 2 :]


def _trie(keys: Iterable[bytes]) -> bytes:
    return bytes(marisa_trie.BinaryTrie(keys, num_tries=1, order=marisa_trie.LABEL_ORDER).tobytes())


def _lacks_accent(form: str, lemma: str) -> bool:
    """Whether a listed form is a careless spelling, such as Etats, and so an error to report."""
    if lemma.isascii() or form == lemma:
        return False
    form, lemma = form.lower(), lemma.lower()
    plain = without_accents(lemma)
    return form == plain != lemma or (form[0] != lemma[0] and form[:4] == plain[:4])


def _is_verb(lemma: str, forms: str, language: Language) -> bool:
    return lemma.endswith(language.infinitives) and any(
        form.endswith(language.conjugated) for form in _other_forms(lemma, forms)
    )


def _names(written: dict[str, str], language: Language) -> set[str]:
    """The lemmas with capitals whose spelling in lower case is no form of any word."""
    has_capital = str.isupper if language.nouns_have_capitals else lambda word: word[:1].isupper()
    lowered = {lemma: lemma.lower() for lemma in written if has_capital(lemma)}
    unlisted = set(lowered.values())
    for forms in written.values():
        unlisted.difference_update(forms.split("\n"))
    return {language.fold(lemma) for lemma, lower in lowered.items() if lower in unlisted}
