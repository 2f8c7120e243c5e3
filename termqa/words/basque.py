"""The suffix grammar of Basque nouns and adjectives, and of verbs that take an auxiliary.

A word is a lemma, perhaps a degree, and then a determiner with a case. The genitives and the
cases that take -ko make a new stem that declines again: etxe-ko-aren-tzat. The tags are the
grammar tokens of Corral and Saralegi 2024.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from termqa.words.rewrites import Rewrites

_VOWELS = tuple("aeiouy")
_SHORTEST_LEMMA = 2
_MOST_STACKED = 3

# Each case in the indefinite, the singular and the plural. A letter in brackets is there only
# where it parts two vowels (r) or two consonants (e).
_CASES = {
    "": ("", "a", "ak"),
    "+ak": ("(e)k", "ak", "ek"),
    "+i": ("(r)i", "ari", "ei"),
    "+en": ("(r)en", "aren", "en"),
    "+ekin": ("(r)ekin", "arekin", "ekin"),
    "+entzat": ("(r)entzat", "arentzat", "entzat"),
    "+gatik": ("(r)engatik", "arengatik agatik", "engatik"),
    "+z": ("(e)z (e)taz", "az", "ez"),
    "+an": ("(e)tan", "(e)an", "etan"),
    "+ko": ("(e)tako", "(e)ko", "etako"),
    "+tik": ("(e)tatik", "(e)tik", "etatik"),
    "+ra": ("(e)tara", "(e)ra", "etara"),
    "+aino": ("(e)taraino", "(e)raino", "etaraino"),
    "+antz": ("(e)tarantz", "(e)rantz", "etarantz"),
    "+gan": ("(r)engan", "arengan agan", "engan"),
    "+gandik": ("(r)engandik", "arengandik agandik", "engandik"),
    "+gana": ("(r)engana", "arengana agana", "engana"),
    "+ganaino": ("(r)enganaino", "arenganaino aganaino", "enganaino"),
    "+ganantz": ("(r)enganantz", "arenganantz aganantz", "enganantz"),
    "+ik": ("(r)ik", "", ""),
    "+tzat": ("tzat", "", ""),
}
# The singular of these shows no article: mendi-ko, mendi-tik.
_WITHOUT_ARTICLE = ("+an", "+ko", "+tik", "+ra", "+aino", "+antz")
# What the end of a case becomes before -ko: etxe-ra-ko, lagun-eki-ko.
_BEFORE_KO = {
    "+ra": ("a", "ako"),
    "+gana": ("a", "ako"),
    "+z": ("z", "zko"),
    "+aino": ("o", "oko"),
    "+antz": ("tz", "zko"),
    "+ekin": ("n", "ko"),
    "+tik": ("k", "ko"),
    "+gatik": ("k", "ko"),
    "+gandik": ("k", "ko"),
    "+ik": ("k", "ko"),
    "+entzat": ("t", "ko"),
}
_DEGREES = {"ago": "+ago", "egi": "+egi"}
# Names take the local cases with no vowel between: Irun-go, Eibar-tik, Bilbo-n.
_AFTER_NAMES = (
    ("nl", "go", "+ko"),
    ("nl", "dik", "+tik"),
    ("rsz", "ko", "+ko"),
    ("rsz", "tik", "+tik"),
    ("aeiouy", "n", "+an"),
)
_DECLINE_AGAIN = ("+en", "+ko", "+ago", "+egi")
# From a verb's other forms to the participle, by which a bank lists it. They decline as nouns do.
participles = Rewrites(
    (
        ("(?<=..[aeiou])ta$", ""),
        ("(?<=..n)da$", ""),
        ("(?<=...)tzen?$", "tu|du"),
        ("(?<=.l)tzen?$", "i|du"),
        ("(?<=.r)tzen?$", "ri|i|tu"),
        # The old verbs, which have no ending of their own: eraiki, jaso, bete.
        (r"^((?:berr)?[eij]\w{2,}|bete|atera)tzen?$", r"\1"),
        ("(?<=.[sz])ten?$", "i|tu"),
        ("(?<=.)([sz])ten?$", r"t\1i"),
        ("(?<=..[aeiou])ten?$", "n"),
    )
).of


class Analysis(Struct, frozen=True):
    lemma: str
    tags: tuple[str, ...]


class _Suffix(Struct, frozen=True):
    tags: tuple[str, ...]
    # The letters that the stem may end in; after a consonant if empty; anything if None.
    after: tuple[str, ...] | None


def analyses(word: str) -> list[Analysis]:
    """Every way to read a folded word as a lemma with suffixes. Only a lexicon can choose."""
    return list(dict.fromkeys(_analyses(word, _MOST_STACKED, inner=False)))


def _analyses(word: str, depth: int, inner: bool) -> Iterator[Analysis]:
    for cut in range(max(_SHORTEST_LEMMA, len(word) - 14), len(word)):
        for suffix in _suffixes().get(word[cut:], ()):
            if inner and suffix.tags[-1] not in _DECLINE_AGAIN:
                continue
            for stem in _stems(word[:cut], word[cut:], suffix):
                yield Analysis(stem, suffix.tags)
                if depth > 1:
                    for first in _analyses(stem, depth - 1, inner=True):
                        yield Analysis(first.lemma, first.tags + suffix.tags)


def _stems(written: str, ending: str, suffix: _Suffix) -> Iterator[str]:
    """Undo what a suffix does to the stem before it."""
    after_vowel = written.endswith(_VOWELS)
    if suffix.after is None or (
        written.endswith(suffix.after) if suffix.after else not after_vowel
    ):
        yield written
        # A final r doubles before a vowel: txakur, txakurra.
        if written.endswith("rr") and ending.startswith(_VOWELS):
            yield written[:-1]
    # A final a gives way to the suffix's own vowel: gela, gelak, gelen, geletan.
    if ending[0] in "ae" and suffix.after != ():
        yield written + "a"
    # The end of a diphthong may act as a consonant: gau, gauean.
    if suffix.after == () and written.endswith(("au", "ai", "y")):
        yield written


@cache
def _suffixes() -> dict[str, list[_Suffix]]:
    table: defaultdict[str, list[_Suffix]] = defaultdict(list)
    for spelling, tags in _declension():
        plain = spelling[3:]
        if spelling.startswith("(r)"):
            table["r" + plain].append(_Suffix(tags, _VOWELS))
            table[plain].append(_Suffix(tags, ()))
        elif spelling.startswith("(e)"):
            table[plain].append(_Suffix(tags, _VOWELS))
            table["e" + plain].append(_Suffix(tags, ()))
        else:
            table[spelling].append(_Suffix(tags, None))
    for after, spelling, case in _AFTER_NAMES:
        table[spelling].append(_Suffix((case,), tuple(after)))
    return dict(table)


def _declension() -> Iterator[tuple[str, tuple[str, ...]]]:
    for case, (indefinite, singular, plural) in _CASES.items():
        article = () if case in _WITHOUT_ARTICLE else ("+a",)
        # The near plural, "we teachers", has -o- for the plural's vowel: irakasleok.
        near = "o" + plural[1:] if plural else ""
        for spellings, number in (
            (indefinite, ()),
            (singular, article),
            (f"{plural} {near}", ("+pl",)),
        ):
            tags = (*number, case) if case else number
            for spelling in spellings.split():
                yield spelling, tags
                if case in _BEFORE_KO:
                    end, with_ko = _BEFORE_KO[case]
                    yield spelling.removesuffix(end) + with_ko, (*tags, "+ko")
    for spelling, degree in _DEGREES.items():
        yield spelling, (degree,)
