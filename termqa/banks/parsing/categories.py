"""From an entry to its reading: its category, the reason, and how it is checked."""

from msgspec.structs import replace

from termqa.banks.parsing.drafts import SOURCE, TARGET, Draft
from termqa.banks.parsing.notes import is_about_style
from termqa.banks.parsing.wording import without_controls
from termqa.banks.readings import GUESS, PAIR, Reading
from termqa_importers.records import Category, Check, Entry

VERB = "any form of the verb"
NO_TRANSLATION = "it has a term in only one of the two languages"

_Verdict = tuple[Category, Check, str]


def categorised(entry: Entry, draft: Draft, shows_definition: bool) -> Reading:
    _settle_lone_side(draft)
    notes = [entry.definition, *draft.notes] if shows_definition else draft.notes
    note = "; ".join(
        dict.fromkeys(" ".join(without_controls(text).split()) for text in notes if text)
    )
    target = draft.allowed(TARGET)
    # A pair that is banned on both sides still says what its source must not become.
    is_only_a_ban = draft.banned(TARGET) and not target and not draft.allowed(SOURCE)
    source = [
        form
        for form, status in draft.forms[SOURCE].items()
        if status != "forbidden" or is_only_a_ban
    ]
    if draft.keep:
        source = target = source or target
    steps = list(dict.fromkeys(draft.steps))
    if draft.is_verb and not draft.keep and VERB not in steps:
        steps.append(VERB)
    if entry.doubt:
        steps.append(entry.doubt + GUESS)
    category, check, reason = _verdict(draft, bool(source), bool(target), note)
    if category == "fixed" and steps:
        category = "needs-processing"
    reasons = steps if reason == PAIR and steps else [reason, *steps]
    if draft.has_article and check != "off":
        reasons.append("the article may change")
    reading = Reading(
        entry.location,
        tuple(source),
        tuple(target),
        tuple(draft.banned(TARGET)),
        category,
        "; ".join(reasons),
        note,
        check,
        forbidden_in_source=tuple(draft.banned(SOURCE)),
        is_verb=draft.is_verb,
    )
    if not target:
        return reading
    return replace(reading, status="keep" if draft.keep else draft.forms[TARGET][target[0]])


def _settle_lone_side(draft: Draft) -> None:
    """A term with no translation is in the language that its words are in, whatever its column."""
    filled = [side for side in (SOURCE, TARGET) if draft.forms[side]]
    if len(filled) != 1 or draft.keep:
        return
    forms = draft.forms[filled[0]]
    # In a bank that names no languages, a ban can only be meant for the translation.
    is_unnamed_ban = draft.banned(SOURCE) and draft.pair[SOURCE].language.code == "und"
    side = TARGET if is_unnamed_ban else draft.side_of(list(forms), filled[0])
    if side != filled[0] and (draft.notes or draft.banned(filled[0])):
        draft.forms = ({}, forms) if side == TARGET else (forms, {})


def _verdict(draft: Draft, has_source: bool, has_target: bool, note: str) -> _Verdict:
    has_bans = bool(draft.banned(TARGET))
    if draft.keep and has_source:
        return "fixed", "error", "it must stay untranslated"
    if has_bans and not (has_source and has_target and not draft.is_banned_by_note):
        where = "as a translation of the term" if has_source else "everywhere"
        instead = ", with its replacements" if has_target else ""
        check: Check = "warning" if has_source and has_target else "error"
        return "informational", check, f"forbidden {where}{instead}"
    if draft.banned(SOURCE) and not (has_source and has_target):
        return "informational", "off", "its ban is on the source language, so it is not checked"
    if not (has_source and has_target):
        if note and (has_source or has_target):
            return "informational", "note", "the note is shown where the term occurs"
        lack = NO_TRANSLATION if has_source or has_target else "it has no term in these languages"
        return "informational", "off", lack
    if draft.is_free:
        return "informational", "note", "the translation may vary, so only the note is shown"
    if draft.is_conditional:
        return "needs-processing", "warning", "the note limits the entry, so a miss is a warning"
    if is_about_style(note):
        return "informational", "error", f"{PAIR}, and the note is shown where the term occurs"
    return "fixed", "error", PAIR
