"""The run of words in a translation that comes closest to a term."""

from msgspec import Struct

from termqa.checking.likeness import Likeness, initials, likeness
from termqa.matching.lexicon import Fit
from termqa.matching.matcher import Matcher, Occurrence, TermWord
from termqa.words.tokens import Token

# How many tokens that are not the term's may stand inside it.
_MOST_INSERTED = 4
_SENTENCE_MARKS = ".;:!?。"


class Hit(Struct, frozen=True, gc=False):
    """A word of the term, and the token that stands for it."""

    word: TermWord
    index: int
    likeness: Likeness


class Translation:
    """A translation's tokens. Those that are `taken` by a term stand for no other."""

    def __init__(self, text: str, taken: list[Occurrence], matcher: Matcher) -> None:
        self.text = text
        self.matcher = matcher
        self.tokens = matcher.tokens(text)
        self._initials = [initials(token.text) for token in self.tokens]
        self._taken = {place for o in taken for place in range(o.start, o.end)}

    def free_tokens(self) -> list[Token]:
        return [token for token in self.tokens if token.start not in self._taken]

    def closest_run(self, words: list[TermWord]) -> list[Hit]:
        """The most of a term's content words, then the most alike, then the closest together."""
        content = [word for word in words if word.is_content]
        candidates = [hits for word in content if (hits := self._hits(word, len(words) > 1))]
        if not candidates or 2 * len(candidates) < len(content):
            return []
        starts = sorted({index for hits in candidates for index in hits})
        reach = len(words) + _MOST_INSERTED
        return min((self._run_from(start, reach, candidates) for start in starts), key=_distance)

    def _hits(self, word: TermWord, in_phrase: bool) -> dict[int, Hit]:
        wanted = initials(word.token.text)
        anywhere = in_phrase and self.matcher.language.links is not None
        hits = {}
        for index in [i for i, found in enumerate(self._initials) if found == wanted or anywhere]:
            token = self.tokens[index]
            if token.start in self._taken or not self.matcher.is_content(token):
                continue
            if (fit := self.matcher.fit(token, word)) is not None:
                hits[index] = Hit(
                    word, index, Likeness.IN_COMPOUND if fit == Fit.COMPOUND else Likeness.SAME
                )
            elif self._initials[index] == wanted and (
                alike := likeness(word.token.text, token.text, self.matcher.morphology)
            ):
                hits[index] = Hit(word, index, alike)
        return hits

    def _run_from(self, start: int, reach: int, candidates: list[dict[int, Hit]]) -> list[Hit]:
        window = []
        for index, token in enumerate(self.tokens[start : start + reach], start):
            if not token.is_word and token.text in _SENTENCE_MARKS:
                break
            window.append(index)
        run = []
        for hits in candidates:
            if inside := [hits[index] for index in window if index in hits]:
                run.append(min(inside, key=lambda hit: hit.likeness))
                # A token is one word of the term, unless it is a compound of several.
                if run[-1].likeness != Likeness.IN_COMPOUND:
                    window.remove(run[-1].index)
        return run


def _distance(run: list[Hit]) -> tuple[int, int, int]:
    places = [hit.index for hit in run]
    return -len(run), sum(hit.likeness for hit in run), max(places) - min(places)
