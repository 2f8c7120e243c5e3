"""Rules on terms that are written as sentences: "Do not use X; write Y", "Never translate Z".

A sentence counts only if all of it is understood, so that no condition in it is ever lost.
"""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from termqa_importers.banks.style_phrases import (
    StylePhrases,
    as_words,
    compiled,
    in_any_language,
    style_phrases,
)

_QUOTED = re.compile(
    r"[“„«\"‹] ?([^\"“”„«»‹›]{1,80}?) ?[”“»\"›]|»([^«»]{1,80})«"
    r"|(?<!\w)['‘‚]([^\s'‘’](?:[^'‘’]|(?<=\w)['’](?=\w)){0,80}?)['’‘](?!\w)"
)
# A quoted term is replaced by one character from here on, so that its words are not read as a rule.
_FIRST_MARK = 0xE000
_MARK = "[\ue000-\uefff]"
_SENTENCE_END = re.compile(r"(?<![ .]\w)[.!] (?=[^\W\d_]|[\ue000-\uefff])|[.!]$| ?; ")
_BETWEEN_CLAUSES = re.compile(r" ?[;,:(–—] ?| - | ")
_SLOT = re.compile("SOURCE|RIGHT|WRONG|KEPT")
_BARE_TERM = re.compile(r"[\w®™+&.'-]+(?: [\w®™+&.'-]+){0,3}")
# Without quotes, "use X for Y" is about a purpose, and nothing parts two slots that touch.
_NEEDS_QUOTES = re.compile(r"for \(\?P<source|be \(\?P<right|\+\?\) \(\?P")
_PLURAL = re.compile(r"[A-ZÄÖÜ][a-zà-ÿ]+(?:s|en)")
_LONGEST = 3000
_LONGEST_SENTENCE = 400
_MOST_CLAUSES = 4
# Stands for the terms of a list that comes after the sentence.
_LISTED = "\0"


class Said(Struct):
    """The terms that a sentence names. They are `bare` if no quotes or the like mark them."""

    source: list[str] = []
    right: list[str] = []
    wrong: list[str] = []
    kept: list[str] = []
    bare: bool = False

    def __add__(self, other: "Said") -> "Said":
        return Said(
            self.source + other.source,
            self.right + other.right,
            self.wrong + other.wrong,
            self.kept + other.kept,
            self.bare or other.bare,
        )

    @property
    def is_rule(self) -> bool:
        """Whether there is something to check, and little doubt of what."""
        if self.kept:
            return not (self.source or self.right)
        if self.source:
            return len(self.source) == 1 and bool(self.right or self.wrong)
        is_one_word = all(
            word.islower() and " " not in word and word[-1] != "s" for word in self.wrong
        )
        return bool(self.wrong) and (bool(self.right) or not self.bare or is_one_word)


def _looks_like_a_rule(text: str) -> bool:
    cites = _QUOTED.search(text) or re.search(_MARK, text)
    return bool(in_any_language("order").search(text) or (cites and _has_a_cue(text)))


def _has_a_cue(text: str) -> bool:
    return bool(in_any_language("cue").search(text))


def rules_in(text: str, listed: list[str]) -> tuple[list[Said], bool]:
    """Read a paragraph's rules, and say whether it seems to have others.

    `listed` are the lines below it, for a sentence such as "These names stay in English:".
    """
    text = re.sub(r"(?<=\w)’(?=\w)", "'", " ".join(text[:_LONGEST].split()))
    if not _has_a_cue(text):
        return [], _looks_like_a_rule(text)
    quoted: list[str] = []

    def mark(found: re.Match[str]) -> str:
        term = found[1] or found[2] or found[3]
        quoted.append(term.rstrip(",;" if "." in term[:-1] else ",;."))
        # Americans put the sentence's own comma or full stop inside the quotes.
        return chr(_FIRST_MARK + len(quoted) - 1) + term[len(quoted[-1]) :]

    text = _QUOTED.sub(mark, re.sub(_MARK, "", text))
    rules: list[Said] = []
    has_others = goes_on = False
    for sentence in filter(None, _SENTENCE_END.split(text.replace("’", "'").replace(" :", ":"))):
        is_short = len(sentence) <= _LONGEST_SENTENCE
        said = next(_readings(sentence, quoted, listed, goes_on), None) if is_short else None
        if said and goes_on and _completes(rules[-1], said):
            rules[-1] += said
        elif said:
            rules.append(said)
        elif goes_on and in_any_language("exception").match(sentence):
            rules.pop()
            has_others = True
        else:
            has_others |= _looks_like_a_rule(sentence)
        goes_on = bool(said)
    return [said for said in rules if said.is_rule], has_others or not all(s.is_rule for s in rules)


def _completes(earlier: Said, said: Said) -> bool:
    """Whether a sentence gives what the one before lacks: "Avoid X. Write Y.\""""
    if said.source or said.kept or earlier.kept:
        return said == Said()
    return not (earlier.right or said.wrong) or not (earlier.wrong or said.right)


def _readings(
    sentence: str, quoted: list[str], listed: list[str], is_sequel: bool
) -> Iterator[Said]:
    for phrases in style_phrases():
        if not (is_sequel or as_words(phrases.cue).search(sentence)):
            continue
        reader = _Reader(phrases, quoted)
        text = compiled(rf"(?<![\w-])(?:{phrases.filler})(?![\w-]),?").sub("", sentence)
        text = compiled(rf"^\s*(?:{phrases.in_language}),? ").sub("", text)
        text = compiled(rf"(?:[,;:(–—]| -) ?(?:{phrases.reason}) [^\ue000-\uefff]*$").sub("", text)
        text = " ".join(text.split()).strip(" ,;)")
        opening, colon, rest = text.partition(":")
        if colon and (said := reader.clauses(opening, may_point=True)) and _points(said):
            terms = reader.terms(rest, is_introduced=True) if rest else listed
            yield from [_with_listed(said, terms)] if terms else ()
        elif colon and not rest and listed and (said := reader.clauses(f"{text} {_LISTED}")):
            yield _with_listed(said, listed)
        elif said := reader.clauses(text, 1 + is_sequel):
            yield said


def _points(said: Said) -> bool:
    return _LISTED in (*said.wrong, *said.kept)


def _with_listed(said: Said, terms: list[str]) -> Said:
    slots = (said.source, said.right, said.wrong, said.kept)
    source, right, wrong, kept = (terms if slot == [_LISTED] else slot for slot in slots)
    return Said(source, right, wrong, kept)


@cache
def _templates(phrases: StylePhrases, is_first: bool) -> list[re.Pattern[str]]:
    templates = phrases.rules if is_first else phrases.sequels + phrases.rules
    joint = "" if is_first else f"(?:(?:{phrases.joint}) )?"
    return [
        compiled(
            joint
            + _SLOT.sub(lambda slot: f"(?P<{slot[0].lower()}>.+?)", template).replace(
                "IN_LANGUAGE", f"(?:{phrases.in_language})"
            )
        )
        for template in templates
    ]


class _Reader:
    """Reads a sentence in one language. Its quoted terms have been replaced by marks."""

    def __init__(self, phrases: StylePhrases, quoted: list[str]) -> None:
        self._phrases, self._quoted = phrases, quoted

    def clauses(self, text: str, depth: int = 1, may_point: bool = False) -> Said | None:
        """Read the shortest first clause after which the rest makes sense too."""
        for cut in _BETWEEN_CLAUSES.finditer(text) if depth < _MOST_CLAUSES else ():
            first = self._clause(text[: cut.start()], depth == 1, may_point)
            rest = self.clauses(text[cut.end() :], depth + 1) if first else None
            # "Use A, not B, and use C, not D" is two rules, which must not be mixed.
            if first and rest and not (first.right and rest.right):
                return first + rest
        return self._clause(text, depth == 1, may_point)

    def _clause(self, text: str, is_first: bool, may_point: bool) -> Said | None:
        text = text.strip(" )")
        fits = (template.fullmatch(text) for template in _templates(self._phrases, is_first))
        return next(filter(None, (self._slots(fit, may_point) for fit in fits if fit)), None)

    def _slots(self, fit: re.Match[str], may_point: bool) -> Said | None:
        """Read the terms in the slots of a template that fits a clause."""
        said, phrases, is_listing = Said(), self._phrases, ": " in fit[0]
        for slot, words in fit.groupdict().items():
            if may_point and compiled(f"{phrases.following}|{phrases.kind}").fullmatch(words):
                terms = [_LISTED]
            elif not (terms := self.terms(words, is_listing, are_names=slot == "kept")):
                return None
            setattr(said, slot, terms)
            is_alone = len(terms) == 1 and not fit.start(slot)
            is_marked = re.search(_MARK, words) or compiled(f"(?:{phrases.kind}) ").match(words)
            if not (is_marked or is_listing or terms == [_LISTED]):
                said.bare = True
                # At the start of a sentence a capital says nothing: "Menus stay in English".
                is_plural = is_alone and _PLURAL.fullmatch(terms[0])
                if is_plural and not as_words(phrases.singular).search(fit[0]):
                    return None
                if as_words(phrases.mild).search(fit[0]) and terms[0].isascii():
                    return None
        return None if said.bare and _NEEDS_QUOTES.search(fit.re.pattern) else said

    def terms(self, text: str, is_introduced: bool = False, are_names: bool = False) -> list[str]:
        """The terms that some words list, or none if they say anything else."""
        phrases = self._phrases
        text = compiled(rf"(?<=.) (?:{phrases.in_language})$").sub("", text.strip())
        if kind := compiled(rf"(?:{phrases.kind}):? \(?(?=.)").match(text):
            text, is_introduced = text[kind.end() :].rstrip(")"), True
        terms = []
        between = compiled(rf",? (?:{phrases.conjunction}) |, ?| / |(?<={_MARK})/")
        has_quotes = bool(re.search(_MARK, text))
        for part in between.split(text):
            if part == _LISTED:
                terms.append(part)
            elif re.fullmatch(_MARK, part):
                terms.append(self._quoted[ord(part) - _FIRST_MARK])
            elif not has_quotes and self._is_bare_term(part, are_names and not is_introduced):
                terms.append(part)
            else:
                return []
        return (
            terms if all(term == _LISTED or re.search(r"[^\W\d_]", term) for term in terms) else []
        )

    def _is_bare_term(self, text: str, is_name: bool) -> bool:
        """Tell a term from words about writing, such as "long sentences" or "the passive"."""
        if not _BARE_TERM.fullmatch(text):
            return False
        words = text.split()
        phrases = self._phrases
        if len(words) > 1 and not any(map(str.islower, words)):
            return not as_words(phrases.grammar).fullmatch(words[0])
        is_about_writing = as_words(
            f"{phrases.grammar}|{phrases.topic}|^(?:{phrases.conjunction})"
        ).search(text)
        is_common = words[-1].islower() and (len(words) > 1 or text.endswith("s"))
        return not is_about_writing and not (is_name and is_common)
