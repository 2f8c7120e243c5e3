"""Tells whether an English word is a noun or a verb, from the few words around it.

It is a logistic regression, which tools/train_tagger.py makes. tagger_data/README.md has its
sources and its licence.
"""

import gzip
import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

import msgspec

from termqa.words.markup import OBJECT
from termqa.words.tokens import Token

LANGUAGE = "en"
# The weights are stored as whole numbers, this many times their size.
SCALE = 20
# The least chance at which a tag is acted on.
SURE = 0.85
# A word is judged when its usual translation is absent, so its usual use counts for less.
_WORD_SHARE = 0.5
_REACH = 3
_EDGE = "|"


class Odds(msgspec.Struct, frozen=True):
    """How likely a word is a noun or a verb. The rest is the chance that it is neither."""

    noun: float
    verb: float


class Tagger(msgspec.Struct, frozen=True):
    """What was learnt: each feature's `weights` for noun and for verb, and facts about words.

    `classes` has a letter for each part of speech that a word often is, and `verb_shares` how many
    in 100 of its uses as a noun or a verb are the verb.
    """

    classes: dict[str, str]
    verb_shares: dict[str, int]
    weights: dict[str, tuple[int, int]]

    def odds(self, text: str, tokens: Sequence[Token], place: int) -> Odds:
        """Judge the token at a place among those of a text."""
        noun = verb = 0.0
        of_context, of_word = features(text, tokens, place, self.classes)
        for share, group in ((1, of_context), (_WORD_SHARE, of_word)):
            nouns, verbs = zip((0, 0), *filter(None, map(self.weights.get, group)), strict=True)
            noun, verb = noun + share * sum(nouns), verb + share * sum(verbs)
        as_noun, as_verb = math.exp(noun / SCALE), math.exp(verb / SCALE)
        total = as_noun + as_verb + 1
        return Odds(as_noun / total, as_verb / total)


@cache
def tagger() -> Tagger:
    packed = files(__package__).joinpath("tagger_data", f"{LANGUAGE}.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(packed), type=Tagger)


def features(
    text: str, tokens: Sequence[Token], place: int, classes: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """Describe a token by its surroundings, and then by the word that it is."""
    places = range(place - _REACH, place + _REACH + 1)
    words = [_plain(tokens[at]) if 0 <= at < len(tokens) else _EDGE for at in places]
    _, l2, l1, word, r1, r2, _ = words
    c3, c2, c1, kind, d1, d2, d3 = (classes.get(w) or _class_by_ending(w) for w in words)
    token = tokens[place]
    ending = next((end for end in ("ing", "ed", "ss", "s") if word.endswith(end)), "")
    # Hyphens and quotes are no tokens.
    before = text[max(0, token.start - 1) : token.start].strip()
    after = text[token.end : token.end + 1].strip()
    capitals = "".join(
        "C" if 0 <= at < len(tokens) and tokens[at].written[:1].isupper() else "c"
        for at in places[2:5]
    )
    of_context = [
        f"a {ending}",
        f"b {l1}",
        f"c {r1}",
        f"d {l2}",
        f"e {r2}",
        f"f {l2} {l1}",
        f"g {r1} {r2}",
        f"h {l1} {r1}",
        f"i {ending} {l1}",
        f"j {ending} {r1}",
        f"k {ending} {c1}",
        f"l {ending} {d1}",
        f"m {ending} {c1} {d1}",
        f"n {ending} {c2} {c1}",
        f"o {ending} {d1} {d2}",
        f"p {c2} {l1}",
        f"q {r1} {d2}",
        f"r {c3} {c2} {c1}",
        f"s {d1} {d2} {d3}",
        f"t {l1} {d1}",
        f"u {c1} {r1}",
        f"v {capitals} {l1 == _EDGE}",
        f"w {before}",
        f"x {after}",
        f"y {c1} {d1} {d2}",
    ]
    of_word = [f"A {word}", f"B {kind}", f"C {kind} {c1}", f"D {kind} {d1}", f"E {word[-3:]}"]
    return of_context, of_word


def _plain(token: Token) -> str:
    if token.text.startswith(OBJECT):
        return OBJECT
    return "0" if token.text[0].isdigit() else token.text


def _class_by_ending(word: str) -> str:
    if not word[0].isalpha():
        return word
    return "?" + next((end for end in ("ing", "ed", "ly", "s") if word.endswith(end)), "")
