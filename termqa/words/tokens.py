"""From text to words and punctuation marks, each with its place in the text."""

import re
from collections.abc import Callable, Iterator

import regex
from msgspec import Struct

from termqa.words.language import Language
from termqa.words.markup import TAG, mask

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_APOSTROPHES = "'’‘ʼ`´′＇"
_HYPHENS = "-‐‑‒–−－"
_LETTERS = rf"[[\p{{L}}\p{{M}}\p{{Nd}}\p{{Nl}}₀-₉]--[{_UNSPACED}{_KATAKANA}ʼ]]++"
# Soft hyphens, joiners, inline tags and the marks of menu accelerators.
_INVISIBLE = r"[[\p{Cf}&_~]--\u200b]"
_TOKEN = regex.compile(
    rf"""
    (?P<word>
        {_LETTERS} (?: (?:{_INVISIBLE}++ | \p{{Cf}}*+[{_APOSTROPHES}]\p{{Cf}}*+) {_LETTERS} )*+
        (?: \+\+ | (?<=\b\p{{Lu}})\# )?
      | [{_UNSPACED}] \p{{M}}*+
      | [{_KATAKANA}] [{_KATAKANA}\p{{M}}]*+
    )
  | (?<!\S) [{_HYPHENS}&]++ (?!\S)
  | \ufffc++
  | [^\s\p{{Cf}}{_APOSTROPHES}&_~"“”„«»‹›「」/*®™©・·־{_HYPHENS[1:]}\-]
    """.replace(f"[{_HYPHENS}&]", f"[\\{_HYPHENS}&]"),
    regex.VERBOSE | regex.V1,
)
# Most pieces are a word in the Latin, Greek or Cyrillic alphabet and nothing else.
_PLAIN_WORD = re.compile("[0-9A-Za-zÀ-ÖØ-öø-ɏΆΈ-ϡЀ-ҁ]+")
_INVISIBLES = regex.compile(_INVISIBLE, regex.V1)
_APOSTROPHE = regex.compile(f"[{_APOSTROPHES}]")
_BETWEEN_TAGS = regex.compile(f"[^{TAG}]+")
_UNSPACED_PIECE = regex.compile(rf"[{_UNSPACED}]\p{{M}}*|[^{_UNSPACED} ]+ ?| ")


class Token(Struct, frozen=True, gc=False):
    """`written` keeps its capitals; `text` is folded. Both words of "du" have its place."""

    text: str
    written: str
    start: int
    end: int
    is_word: bool = True


class Tokenizer:
    """Hyphens, slashes, quotation marks and spaces only part words; other marks are tokens."""

    def __init__(self, language: Language, knows: Callable[[str], bool]) -> None:
        self._language = language
        self._knows = knows
        # The characters between one piece and the next.
        self.gap = 0 if language.unspaced else 1

    def pieces(self, text: str) -> list[str]:
        """Cut a text quickly, never inside a token, into pieces that recur in other texts."""
        return _UNSPACED_PIECE.findall(text) if self._language.unspaced else text.split(" ")

    def fold(self, written: str) -> str:
        return self._language.fold(_INVISIBLES.sub("", written))

    def tokens(self, text: str) -> list[Token]:
        if _PLAIN_WORD.fullmatch(text):
            return self._word(text, 0, len(text))
        tokens = []
        for found in _TOKEN.finditer(mask(text)):
            written, (start, end) = found[0], found.span()
            if found.lastgroup is None:
                tokens += self._word(written[0], start, end, is_word=False)
            elif written.isalnum() and "ʼ" not in written:
                tokens += self._word(written, start, end)
            else:
                for part, offset in self._between_tags(written):
                    tokens += self._around_apostrophes(part, start + offset)
        return tokens

    def _between_tags(self, written: str) -> list[tuple[str, int]]:
        """A tag parts two words (pump<x/>valve), but not the halves of one (sup<b>port)."""
        if TAG not in written:
            return [(written, 0)]
        parts = [(part[0], part.start()) for part in _BETWEEN_TAGS.finditer(written)]
        texts = [self.fold(part) for part, _ in parts]
        are_words = all(self._knows(text) or not text.isalpha() for text in texts)
        return parts if are_words and not self._knows("".join(texts)) else [(written, 0)]

    def _around_apostrophes(self, written: str, start: int) -> Iterator[Token]:
        end = start + len(written)
        head, *tails = _APOSTROPHE.split(written)
        role = self._language.apostrophe
        visible = [_INVISIBLES.sub("", part) for part in (head, *tails)]
        # "won't" is not "won" with a suffix.
        if not tails or role == "letter" or (self._language.code == "en" and visible[-1] == "t"):
            yield from self._word("'".join(visible), start, end)
        elif role == "suffix" and len(visible[0]) > 1:
            yield from self._word(visible[0], start, start + len(head))
        else:
            for part, shown in zip((head, *tails), visible, strict=True):
                padding = part.index(shown[0]) if shown else 0
                yield from self._word(shown, start + padding, start + len(part))
                start += len(part) + 1

    def _word(self, written: str, start: int, end: int, is_word: bool = True) -> list[Token]:
        text = self._language.fold(written)
        if expanded := self._language.contractions.get(text):
            return [Token(word, written, start, end) for word in expanded.split()]
        return [Token(text, written, start, end, is_word)] if text else []


def is_hyphen(text: str) -> bool:
    return len(text) == 1 and text in _HYPHENS


def is_acronym(written: str) -> bool:
    """WHO, CO2 and NGOs, but not A or Who."""
    return len(written) > 1 and written[:2].isupper() and written.removesuffix("s").isupper()
