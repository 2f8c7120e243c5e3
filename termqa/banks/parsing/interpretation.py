"""Reads the entries of one bank."""

import re

from termqa.banks.parsing.categories import VERB, categorised
from termqa.banks.parsing.drafts import SOURCE, TARGET, Pair, draft_of
from termqa.banks.parsing.inline_notes import (
    SAME,
    as_definition,
    is_a_dictionary,
    with_asides_apart,
)
from termqa.banks.parsing.notation import has_notation
from termqa.banks.parsing.notes import may_be_instruction
from termqa.banks.parsing.wording import is_article, starts_with_infinitive, words_in
from termqa.banks.readings import PAIR, Reading, of_settled
from termqa.words.bank_phrases import phrases
from termqa.words.lemmas import Morphology
from termqa_importers.records import Bank, Entry

# Up to four words of letters and digits, of which the first is neither an article nor "to".
_PLAIN = re.compile(r"(?=[^ '’]{5}|[^ '’]+$)[\w-]+(?:[ '’][\w-]+){0,3}")
_EITHER = re.compile(rf" {phrases().either} ")
_VERB = re.compile(rf"{phrases().verb}\.?", re.IGNORECASE)


def interpret(bank: Bank, pair: Pair) -> list[Reading]:
    entries = bank.entries
    if not all(bank.languages.pair) and is_a_dictionary(entries):
        entries = [entry if entry.settled else as_definition(entry) for entry in entries]
    is_monolingual = not any(entry.source and entry.target for entry in entries)
    return [_plain(entry, pair) or _read(entry, pair, is_monolingual) for entry in entries]


def _read(entry: Entry, pair: Pair, is_monolingual: bool) -> Reading:
    if entry.settled:
        return of_settled(entry, entry.settled)
    draft = draft_of(with_asides_apart(entry), pair)
    source, target = draft.allowed(SOURCE), draft.allowed(TARGET)
    if entry.part_of_speech:
        draft.is_verb = bool(_VERB.fullmatch(entry.part_of_speech))
    elif source and target and not draft.keep and _is_verb(source[0], target[0], pair):
        # A noun may look like a verb too, so only the bank's own word changes the check.
        draft.steps.append(VERB)
    return categorised(entry, draft, is_monolingual)


def _plain(entry: Entry, pair: Pair) -> Reading | None:
    """Most entries are two bare terms. This only saves time, and a test checks that."""
    if len(entry.source) != 1 or len(entry.target) != 1:
        return None
    [source], [target] = entry.source, entry.target
    if (
        entry.note
        or entry.settled
        or entry.doubt
        or entry.part_of_speech
        or source.note
        or target.note
        or not source.status == target.status == "preferred"
        or not (_PLAIN.fullmatch(source.text) and _PLAIN.fullmatch(target.text))
        or _EITHER.search(target.text)
        or may_be_instruction(second := source.text if entry.turned else target.text)
        or second.lower() in SAME
        or has_notation(source.text)
        or has_notation(target.text)
        or _is_verb(source.text, target.text, pair)
    ):
        return None
    return Reading(entry.location, (source.text,), (target.text,), reason=PAIR)


def _is_verb(source: str, target: str, pair: Pair) -> bool:
    """Each side has to look like one: "pouvoir d'achat" starts with a verb only by chance."""
    sides = list(zip((source, target), pair, strict=True))
    telling = [(text, morphology) for text, morphology in sides if morphology.language.infinitives]
    if not all(starts_with_infinitive(*side) for side in telling):
        return False
    others = [side for side in sides if side[1].language.verb_marker]
    if not telling:
        return any(_has_an_object(*side) for side in others)
    return all(_may_be_verb(*side) for side in others) and len(telling + others) == 2


def _has_an_object(text: str, morphology: Morphology) -> bool:
    words = words_in(text)
    return len(words) > 2 and text.islower() and is_article(words[1], morphology.language)


def _may_be_verb(text: str, morphology: Morphology) -> bool:
    """In English, a word that has a form in -ing."""
    word = text.partition(" ")[0].lower()
    ending = "".join(morphology.language.verb_forms[:1])
    stems = (word, word.removesuffix("e"), word + word[-1:])
    has_verb_form = any(morphology.knows(stem + ending) for stem in stems)
    return has_verb_form or _has_an_object(text, morphology)
