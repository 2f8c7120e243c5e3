"""Tells a name, a label or a command that a translation copies from a word left untranslated."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile, zip_longest

from msgspec import Struct

from termqa.checks.sides import Side
from termqa.checks.terms.capitals import CONTEXT, is_title, starts_sentence, tokens_around
from termqa.findings import Span
from termqa.matching.occurrences import Occurrence
from termqa.words.code import LETTERS
from termqa.words.markup import without_tags

_MOST_PLACES = 30
_LONGEST_LABEL = 8
_LONGEST_COMMAND = 4
_LETTER = f"[{LETTERS}]"
_IS_LETTER = re.compile(_LETTER)
# These match outwards from a term, so the text before it is reversed for them.
_JOINED_BEFORE = re.compile(rf"(?:[-_/.:=]++{_LETTER}++)*+(?:[-/](?!\S)|/(?=>))?")
_JOINED_AFTER = re.compile(rf"(?:[-_/.:=]++{_LETTER}++)*+(?:\(\d\)|[/=]|\.(?=[<*%]))?")
_WORD = re.compile(r"\w+")
_SHOUTED = re.compile(r"\b[A-Z]{4,}\b")
_LACKS_A_SPACE = re.compile(r"\w*[a-z][.:][A-Z][a-z]*")
_NEXT_WORD = re.compile(r"[ \u00a0]++[^\W_][\w-]*+")
_AFTER_A_NAME = re.compile(r" \d|(?: [a-z]+[^\Ws]| i)s\b")
_ARGUMENTS = re.compile(r"[ \t]++[\[(]*+(?:--?[A-Za-z]|<[^\W\d][^<>]*>|\[[^\W\d])")
_QUOTED_BEFORE = re.compile(r"""([^"“”„«»‘<>`\[\]]*?)(?:["“„«‘'`\[](?!\w)|(?P<tag>>[^<>/]*<))""")
_QUOTED_AFTER = re.compile(r"""([^"“”„«»<>`\[\]]*?)(?:["”“»’'`\]](?!\w)|</)""")


class Copy(Struct, frozen=True):
    """Where a translation has a source term as it was, and why that is probably right."""

    span: Span
    reason: str


class _Place(Struct, frozen=True):
    """Some words in a text, with what follows them and, reversed, what comes before them."""

    before: str
    words: str
    after: str

    @classmethod
    def at(cls, span: Span, text: str) -> "_Place":
        start, end = span
        before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
        return cls(before[::-1], text[start:end], after)

    def grown(self, before: int, after: int) -> "_Place":
        words = self.before[:before][::-1] + self.words + self.after[:after]
        return _Place(self.before[before:], words, self.after[after:])

    def shares(self, other: "_Place", before: int, after: int) -> bool:
        """Whether another place has the same characters this far, and no word goes on there."""
        grown = other.grown(before, after)
        goes_on = _IS_LETTER.match(grown.before) or _IS_LETTER.match(grown.after)
        return grown.words == self.grown(before, after).words and not goes_on


def copies_of(
    wanted: list[Occurrence], source: Side, target: Side, is_name: bool
) -> dict[Occurrence, Copy]:
    """Find the occurrences that are rightly copied. One copy answers for one of them.

    A term that `is_name` itself keeps its translation in a longer name.
    """
    copies: dict[Occurrence, Copy] = {}
    for occurrence in wanted:
        if (written := source.written(occurrence)) not in target.text:
            continue
        used = {copy.span for copy in copies.values()}
        original = _Place.at(occurrence.span, source.text)
        for span in islice(_places_of(written, target), _MOST_PLACES):
            copy = _Place.at(span, target.text)
            reason = span not in used and _reason(
                occurrence, original, copy, source, target, is_name
            )
            if reason:
                copies[occurrence] = Copy(span, reason)
                break
    return copies


def _places_of(written: str, target: Side) -> Iterator[Span]:
    text = target.masked
    start = -1
    while (start := text.find(written, start + 1)) >= 0:
        if not (start and _IS_LETTER.match(text, start - 1)):
            yield start, start + len(written)


def _reason(
    occurrence: Occurrence,
    original: _Place,
    copy: _Place,
    source: Side,
    target: Side,
    is_name: bool,
) -> str:
    joined = _length(_JOINED_BEFORE, original.before), _length(_JOINED_AFTER, original.after)
    whole, whole_copy = original.grown(*joined), copy.grown(*joined)
    if not original.shares(copy, *joined):
        return ""
    is_untranslated = _have_same_words(source.text, target.text)
    if command := _command(whole, whole_copy, source, target, is_untranslated):
        return f"part of the command “{command}”, which the translation copies"
    if is_untranslated:
        return ""
    # Marks join it to more, as in commit-graph and /backup, or it is in snake case.
    is_joined = any(joined) or ("_" in whole.words.strip("_") and whole.words.islower())
    if is_joined and not _LACKS_A_SPACE.fullmatch(whole.words):
        return f"part of the name “{whole.words}”, which the translation copies"
    if not is_name and (name := _longer_name(original, copy, source)):
        return f"part of the name “{name}”, which the translation copies"
    if label := _label(original, copy):
        return f"the translation copies the label “{label}”"
    # Where other words in capitals are translated, capitals are for emphasis.
    is_stressed = original.words.isupper() and any(
        word not in target.text for word in _SHOUTED.findall(source.masked[: 10 * CONTEXT])
    )
    if not is_stressed and _is_written_as_name(occurrence, original, source):
        return f"“{original.words}” is written as a name, and the translation copies it"
    return ""


def _have_same_words(*texts: str) -> bool:
    words = (_WORD.finditer(text[: 10 * CONTEXT].lower()) for text in texts)
    return all(one and other and one[0] == other[0] for one, other in zip_longest(*words))


def _length(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def _neighbours(original: _Place, copy: _Place) -> tuple[list[str], list[str]]:
    """The words before a term and after it that are copied with it, the nearest first."""
    before = _same_words(original.before, copy.before)
    return [word[::-1] for word in before], _same_words(original.after, copy.after)


def _same_words(one: str, other: str) -> list[str]:
    words = []
    while (word := _NEXT_WORD.match(one)) and (copied := _NEXT_WORD.match(other)):
        # Chinese and Korean go straight on after a copied word.
        ending = copied[0].strip().removeprefix(word[0].strip())
        if ending == copied[0].strip() or _IS_LETTER.match(ending):
            break
        words.append(word[0].strip())
        one, other = one[word.end() :], "" if ending else other[copied.end() :]
    return words


def _longer_name(original: _Place, copy: _Place, source: Side) -> str:
    """The capitalised words around a capitalised term: Python Package Index."""
    if not original.words[0].isupper() or source.text.isupper():
        return ""
    language = source.matcher.language

    def is_capitalised(word: str) -> bool:
        return word[0].isupper() and len(word) > 1 and not language.is_function_word(word.lower())

    before, after = (list(takewhile(is_capitalised, side)) for side in _neighbours(original, copy))
    name, morphology = " ".join([*before[::-1], original.words, *after]), source.matcher.morphology
    # Two common words are as likely a heading or a label that was left untranslated.
    is_name = len(name.split()) > 2 or any(
        morphology.is_name(word) or not morphology.knows(word)
        for word in map(language.fold, before + after)
    )
    return name if (before or after) and is_name else ""


def _label(original: _Place, copy: _Place) -> str:
    """The words in quotes that a term is among. Tags also stress a word, so one is too few."""
    opening, closing = _QUOTED_BEFORE.match(original.before), _QUOTED_AFTER.match(original.after)
    # What a role shows is no label.
    if not (opening and closing) or original.before.startswith("`:", opening.end() - 1):
        return ""
    before, after = len(opening[1].rstrip()), len(closing[1].rstrip())
    label = original.grown(before, after).words
    is_bare = label == original.words and (opening["tag"] or opening[0].endswith("["))
    is_copied = len(label.split()) <= _LONGEST_LABEL and original.shares(copy, before, after)
    return without_tags(label) if is_copied and not is_bare else ""


def _command(
    original: _Place, copy: _Place, source: Side, target: Side, is_untranslated: bool
) -> str:
    """A program's name and its subcommands, which are small letters with no grammar between."""
    if not original.words.islower():
        return ""
    before, after = _neighbours(original, copy)
    words = [*before[::-1], original.words, *after]
    command, language = " ".join(words), source.matcher.language
    around = original.grown(sum(map(len, before)) + len(before), sum(map(len, after)) + len(after))
    follows_options = bool(re.match(r" +[\])][^\[(]*--?[\[(]", around.before))
    has_arguments = _ARGUMENTS.match(around.after)
    if len(words) > _LONGEST_COMMAND or not command.isascii() or not words[0].islower():
        return ""
    if follows_options or (has_arguments and (before or "-" in has_arguments[0])):
        return command
    if is_untranslated or not before or any(map(language.is_function_word, words)):
        return ""
    if not all(word[0].islower() for word in words):
        return ""
    if not source.matcher.morphology.knows(words[0]):
        return command
    # Two words may be a noun and its modifier, or be the same in both languages.
    previous, following = (_NEXT_WORD.match(side) for side in (around.before, around.after))
    is_noun = (
        previous is not None
        and previous[0].strip()[::-1].lower() in language.articles | language.determiners
        and (following is None or language.is_function_word(following[0].strip()))
    )
    is_shared = len(words) == 2 and previous and target.matcher.morphology.knows(words[0])
    return "" if is_noun or is_shared else command


def _is_written_as_name(occurrence: Occurrence, place: _Place, source: Side) -> bool:
    """Whether a common word has capitals that only a name explains: HEAD, Windows."""
    written, term, language = place.words, source.term(occurrence), source.matcher.language
    if written == term or not written[0].isupper() or source.text.isupper():
        return False
    if written.isupper():
        is_heading = place.after.startswith((":", "!")) and starts_sentence(occurrence, source)
        return len(written) > 1 and not is_heading
    if language.nouns_have_capitals or term[1:] != term[1:].lower():
        return False
    # The name of a place has capitals anyway, and a translation of its own.
    if source.matcher.morphology.is_name(language.fold(written)):
        return False
    is_inflected = written.lower() != term.lower()
    # A version, or a verb in the singular after a plural: Windows 11, Windows is.
    if is_inflected and _AFTER_A_NAME.match(place.after):
        return True
    if starts_sentence(occurrence, source):
        return False
    before, _ = tokens_around(occurrence, source)
    previous = before[0].text
    # After another capitalised word, it may be the end of a heading.
    if len(before) > 1 and before[0].written.istitle():
        return False
    has_determiner = previous in language.articles | language.determiners
    is_conjunction = previous in language.conjunctions - {language.verb_marker}
    has_preposition = language.is_function_word(previous) and not (has_determiner or is_conjunction)
    if is_title(source.text):
        return is_inflected and has_preposition
    return is_inflected or has_preposition
