"""Finds doubled, stray and lost spaces, and doubled commas and full stops."""

import re
from collections.abc import Iterator
from itertools import islice

from termqa.checks.typography.texts import Pair
from termqa.findings import Finding, Severity
from termqa.words.language import language
from termqa.words.markup import OBJECT, TAG
from termqa.words.morphology import morphology
from termqa_importers.markup import PLACEHOLDER, closes

COMMAS = ",،，、"
STOPS = ".。"

# The letters of scripts that put spaces between words.
_LETTER = r"[A-Za-zÀ-ÖØ-öø-ɏ\u0370-\u052f\u05d0-\u05ea\u0621-\u064a]"
_DOUBLED_SPACE = re.compile(r"[ \u00a0](?<=\S.)[ \u00a0]++(?=\S)")
_LAYOUT = re.compile(r"\S[ \u00a0]{2}|\t|\n[ \u00a0]")
_STRAY_SPACE = re.compile(rf"[ \u00a0](?<=[\w)»”{OBJECT}].)[{COMMAS}{STOPS}](?=\s|$)(?! \.)")
_SPACED_MARK = re.compile(rf"\s{TAG}*+[{COMMAS}{STOPS}](?!\w)")
_CRAMPED = re.compile(rf"[,،.]{_LETTER}")
_LOST_SPACE = re.compile(rf"(?<!\w)({_LETTER}{{2,}}+)([,،.])({_LETTER}{{2,}}+)(?![\w.,]\w)")
_PAUSE = f"[{COMMAS}{STOPS}]"
# An abbreviation's full stop may come before a comma, and three make an ellipsis.
_DOUBLED_MARK = re.compile(
    rf"{_PAUSE}(?<!{_PAUSE}.){_PAUSE}(?<!\.[{COMMAS}。])(?!{_PAUSE}|[/\\A-Za-z0-9])"
)
_GLUED = re.compile(
    rf"((?<!\w){_LETTER}++|{OBJECT}(?={TAG}))({TAG}++|{OBJECT}++)(?=({_LETTER}++|{OBJECT}|))"
)
_PLACEHOLDER = re.compile(PLACEHOLDER, re.VERBOSE)
_MOST_TAGS = 50


def spacing_faults(pair: Pair) -> Iterator[Finding]:
    """Give the first fault of each kind, unless the source has one of that kind too."""
    yield from _doubled_space(pair)
    yield from _stray_space(pair)
    if (mark := _DOUBLED_MARK.search(pair.target)) and not _may_double(mark[0], pair):
        yield pair.finding("punctuation", f"two marks in a row: “{mark[0]}”", mark.span())
    yield from _lost_after_a_mark(pair)
    yield from _lost_beside_markup(pair)


def _doubled_space(pair: Pair) -> Iterator[Finding]:
    for spaces in _DOUBLED_SPACE.finditer(pair.written_target):
        start, end = spaces.span()
        if not pair.target[start:end].isspace():
            continue
        if not _LAYOUT.search(pair.written_source):
            # Some people put two after a sentence, and more than two line something up.
            is_habit = pair.written_target[start - 1] in ".?!:" or end - start > 2
            severity: Severity | None = "note" if is_habit else None
            yield pair.finding(
                "spacing", "a space is doubled", (start, end), severity, "doubled space"
            )
        return


def _stray_space(pair: Pair) -> Iterator[Finding]:
    stray = _STRAY_SPACE.search(pair.target)
    is_typed = stray and pair.written_target[stray.start()].isspace()
    if stray and is_typed and not _SPACED_MARK.search(pair.source):
        mark = stray[0][1]
        # Some Chinese and Japanese styles put spaces all around a Latin word.
        severity: Severity | None = "note" if mark in "，、。" else None
        reason = f"there is a space before “{mark}”"
        yield pair.finding("spacing", reason, stray.span(), severity, "stray space")


def _may_double(marks: str, pair: Pair) -> bool:
    return marks in pair.written_source or (
        marks == ".." and bool(re.search(r"…|\. \.", pair.source))
    )


def _lost_after_a_mark(pair: Pair) -> Iterator[Finding]:
    for found in _LOST_SPACE.finditer(pair.target) if _CRAMPED.search(pair.target) else ():
        before, mark, after = found.groups()
        if mark == "." and not (before[1:].islower() and len(before) > 3 and after.istitle()):
            continue
        # Lists of values and dotted names are written so in the source too.
        marks = "." if mark == "." else ",;"
        if not re.search(rf"[^\W\d][{marks}][^\W\d]", pair.written_source):
            reason = f"a space is missing after “{before}{mark}”"
            yield pair.finding("spacing", reason, found.span(), subject="lost space")
        return


def _lost_beside_markup(pair: Pair) -> Iterator[Finding]:
    """Find two words that run together across a tag, or a word that runs into a placeholder."""
    if pair.habits.attaches or (TAG not in pair.target and OBJECT not in pair.target):
        return
    for found in islice(_GLUED.finditer(pair.target), _MOST_TAGS):
        markup = pair.written_target[slice(*found.span(2))]
        is_raised = markup.startswith(("<sup", "<sub", "</sup", "</sub"))
        if not is_raised and _needs_a_space(found[1], markup, found[3], pair):
            reason = f"a space is missing {'after' if closes(markup) else 'before'} {markup}"
            span = found.start(), found.end(3)
            yield pair.finding("spacing", reason, span, subject="lost space")
            return


def _needs_a_space(before: str, markup: str, after: str, pair: Pair) -> bool:
    source = pair.written_source
    if (place := source.find(markup)) < 0:
        return False
    left = pair.source[:place].rstrip(TAG)[-1:]
    right = pair.source[place + len(markup) :].lstrip(TAG)[:1]
    if _PLACEHOLDER.fullmatch(markup):
        is_word = len(before) > 1 and before.isalpha()
        return is_word and source.count(f" {markup}") == source.count(markup)
    if not after or pair.source[place] != TAG or (left.isalnum() and right.isalnum()):
        return False
    # A tag by itself may be a line break, and then its source has no space either.
    if markup.endswith("/>") and " " not in (left, right):
        return False
    if after == OBJECT:
        return left == " " and before.isalpha() and not closes(markup)
    if before == OBJECT:
        return right == " " and len(after) > 1 and closes(markup) and not pair.habits.takes_suffixes
    return _are_two_words(before, after, closes(markup), pair)


def _are_two_words(before: str, after: str, is_after_a_pair: bool, pair: Pair) -> bool:
    """Tell words that run together from the parts of one word, of which a tag may mark any."""
    if before[-1].islower() and after[0].isupper():
        return True
    facts, words = language(pair.languages.target), morphology(pair.languages.target)
    parts = facts.fold(before), facts.fold(after)
    if (is_after_a_pair and pair.habits.takes_suffixes) or words.knows("".join(parts)):
        return False
    small = [p for p in parts if p in facts.contractions or facts.is_function_word(p)]
    # Where compounds are closed, only a word that makes none shows the fault.
    if facts.links is not None and not small:
        may_be_a_part = not before.islower() or (is_after_a_pair and not facts.nouns_have_capitals)
        return not may_be_a_part and all(len(part) > 2 and words.knows(part) for part in parts)
    is_word = [part in small or len(part) > 2 for part in parts]
    return is_word[1] and (is_word[0] or (len(before) > 1 and before.isupper()))


def french_spaces(pair: Pair) -> Iterator[Finding]:
    """Note the first mark that lacks the no-break space which the language puts before it."""
    habits = pair.habits
    pattern = rf" [{habits.no_break_before}](?![\w)(\[=:-])"
    if habits.space_before:
        pattern += rf"|(?<=\w)[{habits.space_before}](?!\w)"
    if found := re.search(pattern, pair.target):
        reason = f"“{found[0][-1]}” takes a no-break space before it"
        yield pair.finding("spacing", reason, found.span(), "note", "no-break space")
