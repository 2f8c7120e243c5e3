"""Korean verbs, whose endings merge with the stem's last syllable, and closed compounds."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from termqa.words.compounds import LONGEST_WORD, Part
from termqa.words.language import Language, without_attachments

_ENDINGS = re.compile(
    """
    (?:[았었겠]|으?[시셨])*
    (?:습?니[다까]|습니다만|으?(?:세요|십시오|십니까|습니까|면서?|며|니|려[고면는]?|므로|나)
      |[아어]?(?:요|서|야|도|라|주세요|주십시오|집니다|졌습니다|진|짐)|[아어은을음다던게고자]|는[데지다]?
      |지[만는도]?|기[를가는에도]?|거나|도록|다[고는면]|으?시겠습니까|시다|까요|나요)?
    """,
    re.VERBOSE,
)
# A word is spelled out in letters, in which ᆫ ends a syllable and ᄂ starts one.
_MERGED_CONSONANTS = "ᆫᆯᆷᆸ"
# What -아 or -어 makes of a stem's end, and the ends that it may have had.
_CONTRACTIONS = {
    "ᅡ": "ᅡ ᅳ", "ᅥ": "ᅥ ᅳ", "ᅢ": "ᅢ", "ᅦ": "ᅦ", "ᅧ": "ᅧ ᅵ", "ᅪ": "ᅩ", "ᅯ": "ᅮ", "ᅫ": "ᅬ",
    "\u1112\u1162": "\u1112\u1161",  # 해 is 하여
    "\u11af\u1105\u1161": "\u1105\u1173",  # 골라 is of 고르다
    "\u11af\u1105\u1165": "\u1105\u1173",  # 눌러 is of 누르다
}  # fmt: skip
_U = unicodedata.normalize("NFD", "우")
_SHORTEST_PART = 2


def verbs(word: str) -> set[str]:
    """The dictionary forms that a word would have as a verb: 엽니다 is 열다."""
    return {
        unicodedata.normalize("NFC", stem) + "다"
        for cut in range(1, min(len(word), LONGEST_WORD) + 1)
        if _ENDINGS.fullmatch(word, cut)
        for stem in _stems(unicodedata.normalize("NFD", word[:cut]), word[cut:])
    }


def _stems(letters: str, ending: str) -> Iterator[str]:
    if ending or letters.endswith("ᆯ"):
        yield letters
    # A stem's ㄹ drops before ㄴ and ㅅ, and its ㄷ becomes ㄹ before a vowel.
    if ending.startswith(tuple("는니나세시셨십")):
        yield letters + "ᆯ"
    if ending.startswith(tuple("아어았었으은을음")) and letters.endswith("ᆯ"):
        yield letters[:-1] + "ᆮ"
    opened = [letters]
    if letters[-1] in _MERGED_CONSONANTS:
        opened = [letters[:-1]]
        yield from (letters[:-1], letters[:-1] + "ᆯ")
    contracted = letters.removesuffix("ᆻ")
    for written, ends in _CONTRACTIONS.items():
        if contracted.endswith(written):
            stems = [contracted.removesuffix(written) + end for end in ends.split()]
            opened += stems
            yield from stems
    # A stem's ㅂ becomes 우: 어려운 is of 어렵다.
    yield from (stem.removesuffix(_U) + "ᆸ" for stem in opened if stem.endswith(_U))


def split_compound(word: str, language: Language, is_listed: Callable[[str], bool]) -> list[Part]:
    """The listed words in a closed compound, where what is left is as long as a word."""
    if len(word) > LONGEST_WORD or word.isascii():
        return []
    ends = {len(word), *map(len, without_attachments(word, language))}
    return [
        Part(word[start:end], start, len(word) if end in ends else end)
        for start in range(len(word))
        if not start or _changes_script(word, start) or _may_lead(word[:start], language)
        for end in range(start + 1, len(word) + 1)
        if is_listed(word[start:end])
        and (end - start >= _SHORTEST_PART or (_changes_script(word, start) and end in ends))
        and (end in ends or end <= min(ends) - _SHORTEST_PART or _changes_script(word, end))
    ]


def _may_lead(first: str, language: Language) -> bool:
    is_latin = first[-1].isascii()
    return not is_latin and len(first) >= _SHORTEST_PART and first + "-" not in language.affixes


def _changes_script(word: str, place: int) -> bool:
    return 0 < place < len(word) and word[place - 1].isascii() != word[place].isascii()
