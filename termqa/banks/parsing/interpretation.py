"""From a bank's entries to their readings: the terms, the category, and how each is checked."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec.structs import replace

from termqa.banks.parsing.alternatives import EITHER
from termqa.banks.parsing.contexts import shared_contexts, with_context_apart
from termqa.banks.parsing.inline_notes import (
    SAME,
    as_definition,
    is_a_dictionary,
    with_remarks_apart,
)
from termqa.banks.parsing.notation import has_notation, parts_of_speech_in
from termqa.banks.parsing.notes import is_about_style, may_be_instruction
from termqa.banks.parsing.parsed_entry import SOURCE, TARGET, Pair, ParsedEntry, parse_entry
from termqa.banks.parsing.wording import (
    is_article,
    known_words,
    starts_with_infinitive,
    without_controls,
    words_in,
)
from termqa.banks.readings import GUESS, PAIR, Reading, bounds_of, of_settled
from termqa.words.lemmas import Morphology
from termqa_importers.banks.records import Bank, Category, Check, Entry

# Up to twelve words of letters and digits. More may be a definition.
_PLAIN = re.compile(r"\w[\w-]*+(?:[ '’]\w[\w-]*+){0,11}+(?<!-)")
_ANY_VERB_FORM = "any form of the verb"

_Verdict = tuple[Category, Check, str]


def interpret(bank: Bank, pair: Pair) -> list[Reading]:
    entries = bank.entries
    if not all(bank.languages.pair) and is_a_dictionary(entries):
        entries = [entry if entry.settled else as_definition(entry) for entry in entries]
    is_monolingual = not any(entry.source and entry.target for entry in entries)
    contexts = shared_contexts(entries)
    return [_plain(e, pair) or _read(e, pair, is_monolingual, contexts) for e in entries]


def _read(
    entry: Entry, pair: Pair, is_monolingual: bool, contexts: Collection[str] = ()
) -> Reading:
    if entry.settled:
        return of_settled(entry, entry.settled)
    parsed = parse_entry(with_remarks_apart(with_context_apart(entry, contexts)), pair)
    source, target = parsed.allowed(SOURCE), parsed.allowed(TARGET)
    if entry.part_of_speech:
        parsed.parts_of_speech = parts_of_speech_in(entry.part_of_speech)
    elif source and target and not parsed.keep and _is_verb(source[0], target[0], pair):
        parsed.steps.append(_ANY_VERB_FORM)
    return _categorised(entry, parsed, is_monolingual)


def _plain(entry: Entry, pair: Pair) -> Reading | None:
    """The reading of two bare terms, as most entries are. A test checks this short cut."""
    if len(entry.source) != 1 or len(entry.target) != 1:
        return None
    [source], [target] = entry.source, entry.target
    if (
        entry.note
        or entry.settled
        or entry.doubt
        or entry.part_of_speech
        or source.is_case_sensitive
        or target.is_case_sensitive
        or target.guessed
        or source.note
        or target.note
        or not source.status == target.status == "preferred"
        or not (_is_bare(source.text, pair[SOURCE]) and _is_bare(target.text, pair[TARGET]))
        or EITHER.search(target.text)
        or may_be_instruction(second := source.text if entry.turned else target.text)
        or second.lower() in SAME
    ):
        return None
    is_verb = _is_verb(source.text, target.text, pair)
    return Reading(
        entry.location,
        (source.text,),
        (target.text,),
        category="needs-processing" if is_verb else "fixed",
        reason=_ANY_VERB_FORM if is_verb else PAIR,
        subjects=entry.subjects,
        clients=entry.clients,
    )


def _is_bare(term: str, morphology: Morphology) -> bool:
    if not _PLAIN.fullmatch(term) or has_notation(term):
        return False
    first = term.partition(" ")[0]
    return not (_may_be_dropped(first, morphology) and words_in(term)[1:])


@lru_cache(50_000)
def _may_be_dropped(start: str, morphology: Morphology) -> bool:
    """Whether a term's start is an article or "to", or has an elided article."""
    word, language = words_in(start)[0], morphology.language
    return is_article(word, language) or word.lower() == language.verb_marker


def _is_verb(source: str, target: str, pair: Pair) -> bool:
    """Whether both sides look like verbs: "pouvoir d'achat" starts with one by chance."""
    sides = (source, pair[SOURCE]), (target, pair[TARGET])
    telling = [side for side in sides if side[1].language.infinitives]
    for text, morphology in telling:
        if not starts_with_infinitive(text, morphology):
            return False
    others = [side for side in sides if side[1].language.verb_marker]
    if not telling:
        return any(_has_an_object(*side) for side in others)
    return all(_may_be_verb(*side) for side in others) and len(telling + others) == 2


def _has_an_object(text: str, morphology: Morphology) -> bool:
    words = words_in(text)
    return len(words) > 2 and text.islower() and is_article(words[1], morphology.language)


def _may_be_verb(text: str, morphology: Morphology) -> bool:
    """Whether an English term starts with a word that has a form in -ing."""
    word = text.partition(" ")[0].lower()
    ending = "".join(morphology.language.verb_forms[:1])
    stems = (word, word.removesuffix("e"), word + word[-1:])
    has_verb_form = any(morphology.knows(stem + ending) for stem in stems)
    return has_verb_form or _has_an_object(text, morphology)


def _categorised(entry: Entry, parsed: ParsedEntry, shows_definition: bool) -> Reading:
    _settle_lone_side(parsed)
    notes = [entry.definition, *parsed.notes] if shows_definition else parsed.notes
    note = "; ".join(
        dict.fromkeys(" ".join(without_controls(text).split()) for text in notes if text)
    )
    target = parsed.allowed(TARGET)
    # A pair that is banned on both sides still says what its source must not become.
    is_only_a_ban = parsed.banned(TARGET) and not target and not parsed.allowed(SOURCE)
    source = [
        form
        for form, status in parsed.forms[SOURCE].items()
        if status != "forbidden" or is_only_a_ban
    ]
    if parsed.keep:
        source = target = source or target
    steps = list(dict.fromkeys(parsed.steps))
    if parsed.part_of_speech == "verb" and not parsed.keep and _ANY_VERB_FORM not in steps:
        steps.append(_ANY_VERB_FORM)
    if source and any(bounds := bounds_of(source[0], target)):
        steps.append("only before a colon" if ":" in bounds else "only as a part of a word")
    if entry.doubt:
        steps.append(entry.doubt + GUESS)
    category, check, reason = _verdict(parsed, bool(source), bool(target), note)
    if category == "fixed" and steps:
        category = "needs-processing"
    reasons = steps if reason == PAIR and steps else [reason, *steps]
    if parsed.has_article and check != "off":
        reasons.append("the article may change")
    ruled = parsed.banned(TARGET) + (target if parsed.keep else [])
    forms = source + target + parsed.banned(TARGET)
    if cased := [form for form in forms if form in parsed.case_sensitive]:
        reasons.append("capitals count")
    reading = Reading(
        entry.location,
        tuple(source),
        tuple(target),
        tuple(parsed.banned(TARGET)),
        category,
        "; ".join(reasons),
        note,
        check,
        forbidden_in_source=tuple(parsed.banned(SOURCE)),
        part_of_speech=parsed.part_of_speech,
        guessed=tuple(form for form in ruled if form in parsed.guessed),
        case_sensitive=tuple(dict.fromkeys(cased)),
        subjects=entry.subjects,
        clients=entry.clients,
    )
    if not target:
        return reading
    return replace(reading, status="keep" if parsed.keep else parsed.forms[TARGET][target[0]])


def _settle_lone_side(parsed: ParsedEntry) -> None:
    """Moves a term with no translation to the language of its words, whatever its column."""
    filled = [side for side in (SOURCE, TARGET) if parsed.forms[side]]
    if len(filled) != 1 or parsed.keep:
        return
    forms = parsed.forms[filled[0]]
    # In a bank that names no languages, a ban can only be meant for the translation.
    is_unnamed_ban = parsed.banned(SOURCE) and parsed.pair[SOURCE].language.code == "und"
    side = TARGET if is_unnamed_ban else parsed.side_of(list(forms), filled[0])
    if parsed.guessed.issuperset(forms):
        # Style notes ban anglicisms, so it takes both the wrong and the right words to move a rule.
        groups = parsed.banned(filled[0]), parsed.allowed(filled[0])
        is_foreign = not known_words(" ".join(groups[1]), parsed.pair[filled[0]])
        is_agreed = all(parsed.side_of(group, filled[0]) == side for group in groups)
        side = side if is_foreign and is_agreed else filled[0]
    if side != filled[0] and (parsed.notes or parsed.banned(filled[0])):
        parsed.forms = ({}, forms) if side == TARGET else (forms, {})


def _verdict(parsed: ParsedEntry, has_source: bool, has_target: bool, note: str) -> _Verdict:
    has_bans = bool(parsed.banned(TARGET))
    if parsed.keep and has_source:
        return "fixed", "error", "it must stay untranslated"
    if has_bans and not (has_source and has_target and not parsed.is_banned_by_note):
        where = "as a translation of the term" if has_source else "everywhere"
        instead = ", with its replacements" if has_target else ""
        check: Check = "warning" if has_source and has_target else "error"
        return "informational", check, f"forbidden {where}{instead}"
    if parsed.banned(SOURCE) and not (has_source and has_target):
        return "informational", "off", "its ban is on the source language, so it is not checked"
    if not (has_source and has_target):
        if note and (has_source or has_target):
            return "informational", "note", "the note is shown where the term occurs"
        if has_source or has_target:
            return "informational", "off", "it has a term in only one of the two languages"
        return "informational", "off", "it has no term in these languages"
    if parsed.is_free:
        return "informational", "note", "the translation may vary, so only the note is shown"
    if parsed.is_conditional:
        return "needs-processing", "warning", "the note limits the entry, so a miss is a warning"
    if parsed.guessed.issuperset(parsed.allowed(TARGET)):
        return "needs-processing", "warning", "a miss is a warning"
    if is_about_style(note):
        return "informational", "error", f"{PAIR}, and the note is shown where the term occurs"
    return "fixed", "error", PAIR
