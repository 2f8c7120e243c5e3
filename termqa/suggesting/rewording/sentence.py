"""The words around a place in a translation, and the changes that are made to them."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from termqa.findings import Span
from termqa.words.inflection import with_apostrophes_of
from termqa.words.language import Language, language
from termqa.words.markup import OBJECT, PADDING, TAG, mask
from termqa.words.tokens import is_hyphen, word_spans

# How many characters on each side of a place are read.
_REACH = 400
_INVISIBLE = re.compile(f"[{TAG}{PADDING}&_~\u00ad]")
# What may stand between the words of one group, with the start of a compound: {0}-Fenster.
_WITHIN_A_GROUP = re.compile(rf"""[\s"«»„“”*'‘’]*(?:{OBJECT}*-)?""")
_ELISION = re.compile(f"{TAG}*['’]")
_SENTENCE_END = re.compile(r"[.!?;:]\W*\s|\n")
_SHORTEST_SHOUT = 5
_LONGEST_ELIDED = 6
_PIECE = re.compile(rf"\w+|[^{TAG}]")
_ACCELERATOR = re.compile(r"(?<=\w)([&~])(\w)")


class Word(Struct, frozen=True):
    """`text` is in lower case, with an elision's apostrophe. `gap` is what shows before it."""

    text: str
    written: str
    start: int
    end: int
    gap: str

    @property
    def is_joined(self) -> bool:
        """Whether no mark or placeholder parts it from the word before."""
        return bool(_WITHIN_A_GROUP.fullmatch(self.gap))

    @property
    def is_capitalised(self) -> bool:
        """Whether it starts with a capital after its last hyphen, as a German noun does."""
        return self.written.rpartition("-")[2][:1].isupper()

    @property
    def starts_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.gap))


class Change(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


class Rewording(Struct, frozen=True):
    """Changes to a text, and why they are only a guess if they are."""

    changes: tuple[Change, ...]
    doubt: str = ""

    def __add__(self, other: "Rewording") -> "Rewording":
        return Rewording(self.changes + other.changes, self.doubt or other.doubt)

    def doubting(self, doubt: str) -> "Rewording":
        return replace(self, doubt=self.doubt or doubt)

    def applied(self, text: str) -> str:
        for change in sorted(self.changes, reverse=True):
            text = text[: change.start] + change.text + text[change.end :]
        return text

    def moved(self, span: Span) -> Span | None:
        """Where some words stand after the changes, unless those touch them."""
        if any(c.start < span[1] and span[0] < c.end for c in self.changes):
            return None
        shift = sum(len(c.text) - (c.end - c.start) for c in self.changes if c.end <= span[0])
        return span[0] + shift, span[1] + shift


NOTHING = Rewording(())


def likeliest(rewordings: Iterable[Rewording], doubt: str) -> Rewording | None:
    """Take the first of some ways to read a sentence. It is a guess if the others differ."""
    if not (ways := list(rewordings)):
        return None
    is_clear = all(set(way.changes) == set(ways[0].changes) for way in ways)
    own = next((way.doubt for way in ways if way.doubt), "")
    return Rewording(ways[0].changes, own if is_clear else doubt)


class Sentence:
    """The `words` of a text around a span. A hyphen parts them only before one that is `apart`."""

    def __init__(
        self, text: str, language: Language, span: Span = (0, 0), apart: Container[str] = ()
    ) -> None:
        self.text, self.language, self._masked = text, language, mask(text)
        offset = max(0, span[0] - _REACH)
        stretch = self._masked[offset : span[1] + _REACH]
        spans: list[Span] = []
        for start, end in _word_spans(stretch, offset, language.code):
            is_apart = self._masked[start:end] in apart
            if spans and is_hyphen(self.shown(spans[-1][1], start)) and not is_apart:
                start = spans.pop()[0]
            if not self.shown(start, end):
                continue
            elided = language.apostrophe == "elision" and _ELISION.match(self._masked, end)
            spans.append((start, elided.end() if elided and self._is_elided(start, end) else end))
        self.words: list[Word] = []
        for start, end in spans:
            written, previous = self.shown(start, end), self.words[-1].end if self.words else offset
            plain = written.lower().replace("’", "'")
            self.words.append(Word(plain, written, start, end, self.shown(previous, start)))

    def _is_elided(self, start: int, end: int) -> bool:
        """Whether the apostrophe after a word is no quotation mark."""
        is_opened = self._masked[max(0, start - 2) : start].strip() in ("'", "‘")
        goes_on = self._masked[end + 1 : end + 2].strip(" .,;:)")
        return bool(goes_on) and not is_opened and len(self.shown(start, end)) <= _LONGEST_ELIDED

    def shown(self, start: int, end: int | None = None) -> str:
        """A stretch of the text without its tags and accelerators."""
        text = self._masked[start:end]
        return text if text == " " or text.isalnum() else _INVISIBLE.sub("", text)

    def places(self, span: Span) -> range:
        """The places of the words that overlap a span."""
        found = [n for n, w in enumerate(self.words) if w.start < span[1] and span[0] < w.end]
        return range(found[0], found[-1] + 1) if found else range(0)

    def stripped(self, span: Span) -> Span:
        """A span without the spaces and the tags at its ends."""
        text, blank = self._masked[slice(*span)], f" \t\n\xa0{TAG}"
        return span[1] - len(text.lstrip(blank)), span[0] + len(text.rstrip(blank))

    def span(self, places: Sequence[int]) -> Span:
        return self.words[places[0]].start, self.words[places[-1]].end

    def group_from(self, place: int, step: int) -> range:
        """The places on one side of a word, the nearest first, as far as the next mark."""
        last = place
        while self.before(last) if step < 0 else self.after(last):
            last += step
        return range(place + step, last + step, step)

    def before(self, place: int) -> str:
        """The word before a place, if they may belong to one group."""
        return self.words[place - 1].text if place and self.words[place].is_joined else ""

    def after(self, place: int) -> str:
        is_there = place + 1 < len(self.words) and self.words[place + 1].is_joined
        return self.words[place + 1].text if is_there else ""

    def phrase(self, places: range) -> str:
        """Some words with plain spaces between, or nothing if they are not of one group."""
        if places.start < 0 or places.stop > len(self.words):
            return ""
        words = self.words[places.start : places.stop]
        return " ".join(w.text for w in words) if all(w.is_joined for w in words[1:]) else ""

    def context(self, places: range) -> tuple[str, str]:
        """The text before and after some words."""
        start, end = self.span(places)
        return self.shown(max(0, start - _REACH), start), self.shown(end, end + _REACH)

    def starts_sentence(self, place: int) -> bool:
        return not place or self.words[place].starts_sentence

    def rewritten(self, places: range, form: str) -> Rewording:
        """Give some words another form, with their capitals and the spacing that it needs."""
        first, last = self.words[places[0]], self.words[places[-1]]
        if form == self.phrase(places):
            return NOTHING
        is_alone = len(first.written) > 1 or self.shown(last.end, last.end + 4).isupper()
        if first.written.isupper() and is_alone and first.written[1:] != first.text[1:]:
            form = form.upper()
        form = capitalised(form, first.written[0].isupper())
        kept = re.sub(r"[\w'’\s]", "", self._masked[first.start : last.end]).count(TAG)
        doubt = "a tag stands among the words that must agree" if kept else ""
        written = _with_accelerator(self.with_apostrophes(form), self.text[first.start : last.end])
        changes = [Change(first.start, last.end, written)]
        if last.text.endswith("'") and not form.endswith("'"):
            changes = [Change(first.start, last.end, f"{changes[0].text} ")]
        elif form.endswith("'") and not last.text.endswith("'"):
            spaces = re.compile(rf"{TAG}*(\s*)").match(self._masked, last.end)
            changes += [Change(*spaces.span(1), "")] if spaces else []
        return Rewording(() if kept else tuple(changes), doubt)

    def inflected(self, forms: Mapping[int, str]) -> str:
        """Write out a term, with other forms at some places and the capitals that it had."""
        changes = []
        for place, form in forms.items():
            word = self.words[place]
            same = Prefix.similarity(word.text, form)
            written = word.written[:same] + form[same:]
            is_capital = word.written[0].isupper()
            changes.append(Change(word.start, word.end, capitalised(written, is_capital)))
        return Rewording(tuple(changes)).applied(self.text)

    def with_apostrophes(self, form: str) -> str:
        return with_apostrophes_of(self.text, form)

    def replaced(self, span: Span, words: str) -> Rewording | None:
        """Put words in a span, and leave alone those at its ends that stay. Markup must stay."""
        start, end = span
        old = self.text[start:end]
        if old.isupper() and len(old) >= _SHORTEST_SHOUT and self._is_shouting(span):
            words = words.upper()
        pieces = _PIECE.findall(self.with_apostrophes(words))
        present = [m.span() for m in _PIECE.finditer(self._masked, start, end)]
        while pieces and present and self.text[slice(*present[0])] == pieces[0]:
            start = present.pop(0)[1]
            start += len(_tags_at(self._masked[start:end]))
            pieces.pop(0)
        while pieces and present and self.text[slice(*present[-1])] == pieces[-1]:
            end = present.pop()[0]
            end -= len(_tags_at(self._masked[start:end][::-1]))
            pieces.pop()
        if self._masked[start:end] != self.text[start:end]:
            return None
        new = _with_accelerator("".join(pieces), self.text[start:end])
        return Rewording((Change(start, end, new),))

    def _is_shouting(self, span: Span) -> bool:
        """Whether capitals are the text's style, and not an abbreviation's."""
        words = [self.words[place] for place in self.places(span)]
        others = [w for w in self.words if w not in words and w.written.isupper()]
        return len(words) == len(self.words) or bool(others) or len(words[0].text) > 6


def _word_spans(text: str, offset: int, tag: str) -> Iterator[Span]:
    for piece in text.split(" "):
        yield from ((offset + start, offset + end) for start, end in _spans_in(piece, tag))
        offset += len(piece) + 1


@lru_cache(50_000)
def _spans_in(piece: str, tag: str) -> list[Span]:
    return word_spans(piece, language(tag))


@lru_cache(5000)
def term_of(text: str, tag: str) -> Sentence:
    """The words of a term."""
    return Sentence(text, language(tag))


def _tags_at(text: str) -> str:
    return text[: len(text) - len(text.lstrip(TAG))]


def _with_accelerator(new: str, old: str) -> str:
    """Keep the mark of a menu's key, before the same letter if the new words have it."""
    if not (mark := _ACCELERATOR.search(old)) or mark[1] in new:
        return new
    place = max(0, new.lower().find(mark[2].lower()))
    return new[:place] + mark[1] + new[place:]


def capitalised(text: str, is_capital: bool = True) -> str:
    """Give a text a first capital, unless it starts with a name such as iPhone."""
    is_name = any(map(str.isupper, text.partition(" ")[0].partition("-")[0]))
    return text[:1].upper() + text[1:] if is_capital and not is_name else text
