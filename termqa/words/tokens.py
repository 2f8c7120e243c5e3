"""From text to words and punctuation marks, each with its place in the text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from msgspec import Struct

from termqa.words.code import Spared
from termqa.words.language import Language
from termqa.words.markup import BETWEEN_TAGS, PADDING, TAG, mask

# Thai, Lao, Myanmar, Khmer, hiragana and Han, where a character has to stand for a word.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u3096"
    "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_APOSTROPHES = "'’‘ʼ`´′＇׳"
_HYPHENS = "\\-‐‑‒–−－־"
_SEPARATORS = f'\\s\u200b{_APOSTROPHES}{_HYPHENS}"“”„«»‹›「」/*®™©・·'


def _characters(category: str) -> str:
    """The characters of a Unicode category, for which `re` has no class."""
    blocks = (range(0xAD, 0x2100), range(0x3000, 0x3100), range(0xFB00, 0xFF00))
    return "".join(
        c
        for block in blocks
        for c in map(chr, block)
        if unicodedata.category(c).startswith(category)
    )


_MARKS = _characters("M")
# Soft hyphens, joiners and the filler of inline tags; then with the marks of menu accelerators.
_FORMATS = _characters("Cf").replace("\u200b", "")
_INVISIBLE = f"[{_FORMATS}&_~]"
_LETTER = rf"[^\W_{_UNSPACED}{_KATAKANA}ʼ¹²³⁰-⁹]"
_LETTERS = rf"{_LETTER}++(?:[{_MARKS}]++{_LETTER}*+)*+"
# Hebrew writes a double quote inside an abbreviation.
_GERSHAYIM = '(?<=[א-ת])["״”](?=[א-ת])'
_JOINT = f"(?:{_INVISIBLE}++|[{_FORMATS}]*+[{_APOSTROPHES}][{_FORMATS}]*+|{_GERSHAYIM})"
# Thai and Lao am is typed as one character or as two, and stays with its consonant either way.
_AM = "[\u0e33\u0eb3]|(?:(?<=[\u0e4d\u0ecd])|(?<=[\u0e4d\u0ecd][\u0e48-\u0e4b\u0ec8-\u0ecb]))[าາ]"
UNSPACED_CHARACTER = f"[{_UNSPACED}][{_MARKS}]*+(?:{_AM})?"
UNSPACED_PIECE = re.compile(rf"{UNSPACED_CHARACTER}|(?:(?!{UNSPACED_CHARACTER})[^ ])+| ")
UNSPACED_RUN = re.compile(f"(?:[{_UNSPACED}{_KATAKANA}][{_MARKS}]*+)++")
_TOKEN = re.compile(
    rf"""
    (?P<word>
        {_LETTERS} (?: {_JOINT} {_LETTERS} )*+
        {PADDING}*+ (?: \+\+ | (?<=\b[A-Z])\# )?
      | {UNSPACED_CHARACTER}
      | [{_KATAKANA}] [{_KATAKANA}\u3099\u309a]*+
    )
  | (?<![^ ]) [{_HYPHENS}&]++ (?![^ ])
  | \ufffc++
  | [^{_SEPARATORS}{_FORMATS}&_~]
    """,
    re.VERBOSE,
)
_ONE_WORD = re.compile("[0-9A-Za-zÀ-ÖØ-öø-ɏΆΈ-ΊΌΎ-ΡΣ-ϡЀ-ҁ]+")
_INVISIBLES = re.compile(_INVISIBLE)
_APOSTROPHE = re.compile(f"[{_APOSTROPHES}]")
_HYPHEN = re.compile(f"[{_HYPHENS}]")
_REMEMBERED_PIECES = 50_000


class Token(Struct, frozen=True, gc=False):
    """A word or a mark: `text` is folded, `written` is not. Both words of "du" have its place."""

    text: str
    written: str
    start: int
    end: int
    is_word: bool = True

    def is_content(self, language: Language) -> bool:
        return self.is_word and not language.is_function_word(self.text)


class Tokenizer:
    """Cuts text into words and marks. Hyphens, slashes, quotes and spaces only part them."""

    def __init__(
        self, language: Language, knows: Callable[[str], bool], spared: Spared | None = None
    ) -> None:
        self.spared = spared
        self._language = language
        self._knows = knows
        self._pieces: dict[str, list[Token]] = {}

    def fold(self, written: str) -> str:
        return self._language.fold(_INVISIBLES.sub("", written))

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        """The tokens of a text, with `offset` added to every place."""
        tokens = []
        for piece in mask(text, self.spared).split(" "):
            for t in self._pieces.get(piece) or self._piece(piece):
                tokens.append(Token(t.text, t.written, t.start + offset, t.end + offset, t.is_word))
            offset += len(piece) + 1
        return tokens

    def afresh(self, text: str) -> list[Token]:
        """The tokens of a text that will not come again, so that nothing is remembered."""
        return self._cut(mask(text, self.spared))

    def _piece(self, piece: str) -> list[Token]:
        """Cut and remember some masked text that has no space, as it is likely to come again."""
        if len(self._pieces) > _REMEMBERED_PIECES:
            self._pieces.clear()
        tokens = self._pieces[piece] = self._cut(piece)
        return tokens

    def _cut(self, masked: str) -> list[Token]:
        if is_one_word(masked):
            return self._word(masked, 0, len(masked))
        tokens = []
        for found in _TOKEN.finditer(masked):
            written, start = found[0], found.start()
            end = start + len(written)
            if found.lastgroup is None:
                tokens += self._word(written[0], start, end, is_word=False)
            elif written.isalnum() and "ʼ" not in written:
                tokens += self._word(written, start, end)
            else:
                for part, skipped in self._between_tags(written):
                    tokens += self._around_apostrophes(part, start + skipped)
        return tokens

    def _between_tags(self, written: str) -> list[tuple[str, int]]:
        """Cuts at a tag between two words (pump<x/>valve), but not in one (sup<b>port)."""
        if TAG not in written:
            return [(written, 0)]
        parts = [(part[0], part.start()) for part in BETWEEN_TAGS.finditer(written)]
        texts = [self.fold(part) for part, _ in parts]
        are_words = all(self._knows(text) or not text.isalpha() for text in texts)
        return parts if are_words and not self._knows("".join(texts)) else [(written, 0)]

    def _around_apostrophes(self, written: str, start: int) -> Iterator[Token]:
        end = start + len(written)
        head, *tails = _APOSTROPHE.split(written)
        role = self._language.apostrophe
        visible = [_INVISIBLES.sub("", part) for part in (head, *tails)]
        # "won't" is not "won" with a suffix.
        if not tails or role == "letter" or visible[-1] in self._language.negations:
            yield from self._word("'".join(visible), start, end)
        elif role == "suffix" and len(visible[0]) > 1:
            yield from self._word(visible[0], start, start + len(head))
        else:
            for part, shown in zip((head, *tails), visible, strict=True):
                padding = part.index(shown[0]) if shown else 0
                yield from self._word(shown, start + padding, start + len(part))
                start += len(part) + 1

    def _word(self, written: str, start: int, end: int, is_word: bool = True) -> list[Token]:
        written = written if written.isascii() else unicodedata.normalize("NFKC", written)
        text = self._language.fold(written)
        if expanded := self._language.contractions.get(text):
            return [Token(word, written, start, end) for word in expanded.split()]
        return [Token(text, written, start, end, is_word)] if text else []


def word_spans(text: str, language: Language) -> list[tuple[int, int]]:
    """Where the whole words of a text are, in order. Marks and placeholders are not words."""
    if is_one_word(word := text.rstrip(",.")):
        return [(0, len(word))]
    masked = mask(text)
    spans = {
        (run.start() + start, run.start() + end)
        for run in UNSPACED_RUN.finditer(masked)
        for start, end in pairwise(word_breaks(run[0]))
        if run[0][start].isalnum()
    }
    spans.update(
        (token.start, token.end)
        for token in Tokenizer(language, lambda word: False).afresh(masked.replace(TAG, " "))
        if token.is_word and not UNSPACED_RUN.match(masked, token.start)
    )
    return sorted(spans)


@lru_cache(20_000)
def word_breaks(run: str) -> tuple[int, ...]:
    """Where words start and end in a run of a script without spaces, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    # The script chooses the dictionary. ICU's own offsets count UTF-16 units.
    return (0, *accumulate(map(len, WordBreaker(run, "und"))))


def is_one_word(text: str) -> bool:
    """A quick test for the commonest piece of text: Latin, Greek or Cyrillic letters alone."""
    return bool(_ONE_WORD.fullmatch(text))


def is_hyphen(text: str) -> bool:
    return bool(_HYPHEN.fullmatch(text))


def is_acronym(written: str) -> bool:
    """Whether it is like WHO, CO2 or NGOs, and unlike A or Who."""
    return len(written) > 1 and written[:2].isupper() and written.removesuffix("s").isupper()
