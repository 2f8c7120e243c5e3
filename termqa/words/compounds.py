"""The words inside a compound: Öl|pumpe, but not Bank|ett or rap|port."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from termqa.words.language import Language

LONGEST_WORD = 64
# A word this short often lies in another by chance, and one this long never does.
_SHORT = 4
_TELLING = 7
_LEMMAS_PER_SIGHTING = 12_000


class Part(Struct, frozen=True, gc=False):
    """A word as it would be written alone, and where it lies in the compound."""

    word: str
    start: int
    end: int


class WordList(Protocol):
    short_parts: frozenset[str]

    def lemmas(self, word: str) -> list[str]: ...


def learn_short_parts(lemmas: Collection[str], language: Language) -> frozenset[str]:
    """The short words that a dictionary often shows in compounds, as "öl-" and "-rad"."""
    if language.links is None:
        return frozenset()
    sightings: Counter[str] = Counter()
    for lemma in lemmas:
        for length in range(2, min(_SHORT + 1, len(lemma) - _SHORT)):
            if lemma[length:] in lemmas:
                sightings[lemma[:length] + "-"] += 1
            if lemma[:-length] in lemmas:
                sightings["-" + lemma[-length:]] += 1
    least = 1 + len(lemmas) // _LEMMAS_PER_SIGHTING
    return frozenset(part for part, count in sightings.items() if count >= least)


def split_compound(
    word: str, language: Language, dictionary: WordList, is_listed: Callable[[str], bool]
) -> list[Part]:
    if len(word) > LONGEST_WORD:
        return []
    lemmas = dictionary.lemmas(word)
    splitter = _Splitter(language, dictionary, is_listed, strict=bool(lemmas))
    # An ending can look like a word (Auto|ren), so it is the lemma that is cut.
    return [
        Part(part.word, part.start, len(word) if part.end == len(whole) else part.end)
        for whole in lemmas or [word]
        for part in splitter.parts(whole)
        if part.start < len(word)
    ]


def split_loanwords(word: str, is_listed: Callable[[str], bool]) -> list[Part]:
    """The listed words in a run of katakana, where what is left is as long as a word."""
    size = len(word) if len(word) <= LONGEST_WORD else 0
    return [
        Part(word[start:end], start, end)
        for start in (0, *range(3, size - 1))
        for end in (*range(start + 2, size - 2), size)
        # ログ is not in ダイアログ, and no word starts with a long vowel or a small kana.
        if is_listed(word[start:end])
        and not (end - start == 2 and 3 in (start, size - end))
        and not word.startswith(tuple("ーッンャュョァィゥェォ"), end)
    ]


class _Splitter(Struct, frozen=True, gc=False):
    """Cuts compounds. It is `strict` with a word in the dictionary, which less often is one."""

    language: Language
    dictionary: WordList
    is_listed: Callable[[str], bool]
    strict: bool
    _known: dict[str, list[Part]] = {}

    def parts(self, word: str) -> list[Part]:
        if word in self._known:
            return self._known[word]
        parts: list[Part] = []
        for cut in range(2, len(word) - 1):
            first, head = word[:cut], word[cut:]
            if first + "-" in self.language.affixes or not self._is_part(head, "-{}", head):
                continue
            # Before a long word, even a short one is not there by chance.
            is_telling = len(head) >= _TELLING and cut == _SHORT
            first_parts = (replace(self, strict=False) if is_telling else self)._first_parts(first)
            if first_parts or (cut > 2 and len(head) >= _TELLING and not self.strict):
                parts += [*first_parts, Part(head, cut, len(word))]
        self._known[word] = list(dict.fromkeys(parts))
        return self._known[word]

    def _first_parts(self, written: str) -> list[Part]:
        parts = []
        for word in self._stood_for(written):
            if self._is_part(word, "{}-", written[: len(word)]):
                parts.append(Part(word, 0, len(written)))
            if 5 < len(word) <= len(written):
                parts += self.parts(word)
        return parts

    def _unlinked(self, written: str) -> set[str]:
        links = self.language.links or ()
        return {written.removesuffix(link) for link in links if len(written) - len(link) > 2}

    def _stood_for(self, written: str) -> Iterator[str]:
        """The words that a first part may stand for: Arbeits- for Arbeit, Schul- for Schule."""
        yield from {written} | self._unlinked(written)
        for end, endings in self.language.modifier_endings.items():
            if written.endswith(end) and len(written) > 3:
                yield from (written.removesuffix(end) + ending for ending in endings.split())

    def _is_part(self, word: str, position: str, written: str) -> bool:
        lemmas = self.dictionary.lemmas(word)
        if (not lemmas and not self.is_listed(word)) or self.language.is_function_word(word):
            return False
        if any(position.format(lemma) in self.language.affixes for lemma in (word, *lemmas)):
            return False
        is_short = len(word) <= (_SHORT if self.strict else 2)
        return not is_short or position.format(written) in self.dictionary.short_parts
