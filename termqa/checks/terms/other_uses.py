"""Where the source has a term's word, but not the term: you can file, in order to, plug-in."""

import re
from functools import lru_cache

from termqa.banks.concepts import Concept
from termqa.checks.sides import Side
from termqa.matching.lexicon import Fit
from termqa.matching.occurrences import Occurrence
from termqa.words import tagger
from termqa.words.lemmas import Morphology
from termqa.words.markup import mask
from termqa.words.parts_of_speech import (
    PartOfSpeech,
    fixed_phrases_with,
    names_an_action,
    part_of_speech_of,
)
from termqa.words.tokens import Token, is_hyphen

# How many of a word's 100 uses as a noun or a verb are the verb.
_SELDOM = 20
_HALF = 50
_MOSTLY = 75
_PIECES_AROUND = 4
_NEXT_PART = re.compile(r"(.)([a-z]+?)s?(?![\w-])", re.IGNORECASE)


def other_use(concept: Concept, occurrence: Occurrence, source: Side, target: Morphology) -> str:
    """Say why an entry does not apply to an occurrence, if that is sure."""
    if concept.keep or concept.is_label:
        return ""
    written, morphology = source.written(occurrence), source.matcher.morphology
    if compound := _with_particle(occurrence, source):
        return f"“{compound}” is another word"
    if morphology.language.code != tagger.LANGUAGE:
        return ""
    is_one_word = " " not in concept.source
    if is_one_word and (phrases := fixed_phrases_with(written.lower(), tagger.LANGUAGE)):
        tokens, place = _tokens_around(occurrence, source)
        words = [token.text for token in tokens]
        for before, phrase in phrases:
            if place >= before and words[place - before :][: len(phrase)] == phrase:
                return f"part of the fixed phrase “{' '.join(phrase)}”"
    listed = concept.part_of_speech or _inferred(concept, morphology, target)
    if listed == "verb":
        is_other = is_verb(occurrence, source) is False
        return f"“{written}” is no verb here, and the bank has a verb" if is_other else ""
    if is_one_word and _is_the_verb(concept, listed, occurrence, source, target):
        return f"“{written}” is a verb here, and the bank's entry is not for one"
    return ""


def is_verb(occurrence: Occurrence, source: Side) -> bool | None:
    """Tell whether an occurrence starts with a verb, or None where that is not sure."""
    if source.matcher.language.code != tagger.LANGUAGE:
        return None
    tokens, place = _tokens_around(occurrence, source)
    if len(tokens) < 2:
        return None
    chance = tagger.tagger().odds(source.text, tokens, place).verb
    if chance >= tagger.SURE:
        return True
    # An order looks like a noun, and a command's name is translated as a verb: the Save button.
    is_first = not place or not tokens[place - 1].is_word or tokens[place - 1].text in ("and", "or")
    may_be_command = is_first or tokens[place].written[0].isupper()
    if 1 - chance < tagger.SURE or may_be_command or _is_participle(occurrence, source):
        return None
    return False


def _tokens_around(occurrence: Occurrence, source: Side) -> tuple[list[Token], int]:
    """Cut only the few words on either side into tokens, and tell the occurrence's place."""
    text, start, end = mask(source.text), occurrence.start, occurrence.end
    for _ in range(_PIECES_AROUND):
        start = max(0, text.rfind(" ", 0, start))
        if (end := text.find(" ", end + 1)) < 0:
            end = len(text)
    start += text.startswith(" ", start)
    tokens = source.matcher.tokens(text[start:end], start)
    return tokens, min(sum(token.end <= occurrence.start for token in tokens), len(tokens) - 1)


def _with_particle(occurrence: Occurrence, source: Side) -> str:
    """The word that a hyphen and a particle make of the term: drop-down."""
    part = _NEXT_PART.match(source.text, occurrence.end)
    if part and is_hyphen(part[1]) and part[2].lower() in source.matcher.language.particles:
        return source.text[occurrence.start : part.end()]
    return ""


def _is_the_verb(
    concept: Concept, listed: PartOfSpeech, occurrence: Occurrence, source: Side, target: Morphology
) -> bool:
    """Whether the source has a verb, and the entry is for another part of speech."""
    language, word = source.matcher.language, concept.source.lower()
    share = _verb_share(word, source.matcher.morphology)
    *first, last = source.written(occurrence).lower().split()
    if first:
        # The noun is written as one word, and the verb as two: callback, call back.
        is_phrasal = last in language.particles and is_verb(occurrence, source) is not False
        return is_phrasal and (bool(listed) or share < _MOSTLY)
    if _is_participle(occurrence, source):
        infinitives = target.language.infinitives
        words = " ".join(concept.allowed).lower().split()
        has_no_verb = bool(infinitives) and not any(w.endswith(infinitives) for w in words)
        # In a label, a past participle is an adjective with the noun's sense: Archived Items.
        is_label = last.endswith("ed") and source.written(occurrence).istitle()
        return has_no_verb or ((bool(listed) or share < _SELDOM) and not is_label)
    if _is_never_a_verb(word, source.matcher.morphology):
        return False
    # An entry for "deprecated" or "debugging" is meant for the verb's form.
    if concept.part_of_speech != "noun" and _is_conjugated(word, source.matcher.morphology):
        return False
    # A heading's verb is often translated by the noun for its action.
    is_heading = not occurrence.start and source.text[0].isupper() and source.text[-1].isalnum()
    if is_heading and not concept.part_of_speech and _is_an_action(concept, target):
        return False
    if not listed:
        # With a clause for its object, a verb is far from the noun's sense.
        has_clause = source.text.startswith(" that ", occurrence.end)
        if share >= (_MOSTLY if has_clause else _SELDOM):
            return False
    return bool(is_verb(occurrence, source))


def _is_an_action(concept: Concept, target: Morphology) -> bool:
    return any(names_an_action(term, target) for term in concept.allowed)


def _is_participle(occurrence: Occurrence, source: Side) -> bool:
    endings = source.matcher.language.verb_forms
    return (
        occurrence.fit == Fit.INFLECTED
        and source.written(occurrence).lower().endswith(endings)
        and not source.term(occurrence).lower().endswith(endings)
    )


@lru_cache(50_000)
def _is_conjugated(word: str, morphology: Morphology) -> bool:
    word = word.partition("-")[0]
    others = morphology.lemmas(word).likely - {word}
    return not word.endswith("s") and any(map(morphology.knows, others))


@lru_cache(50_000)
def _has_verb_forms(word: str, morphology: Morphology) -> bool:
    return any(form.endswith(morphology.language.verb_forms) for form in morphology.forms(word))


@lru_cache(50_000)
def _is_never_a_verb(word: str, morphology: Morphology) -> bool:
    has_no_such_use = not _verb_share(word, morphology) and not _has_verb_forms(word, morphology)
    return has_no_such_use and morphology.knows(word)


def _verb_share(word: str, morphology: Morphology) -> int:
    return tagger.tagger().verb_shares.get(word, _HALF if _has_verb_forms(word, morphology) else 0)


@lru_cache(50_000)
def _inferred(concept: Concept, source: Morphology, target: Morphology) -> PartOfSpeech:
    """Tell an entry's part of speech from its translations, if they all agree."""
    first, *others = concept.source.lower().split()
    if others and (others[1:] or others[0] not in source.language.particles):
        return ""
    parts = {part_of_speech_of(term, target) for term in concept.allowed}
    # A noun may look like an infinitive, and an imperative like a noun: pouvoir, Salva.
    if parts == {"verb"}:
        return "verb" if _verb_share(first, source) >= _SELDOM else ""
    if parts == {"noun"} and not others:
        share = _verb_share(first, source)
        if share >= _HALF and _is_an_action(concept, target):
            return ""
        return "noun" if target.language.nouns_have_capitals or share < _MOSTLY else ""
    return ""
