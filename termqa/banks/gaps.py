"""What a check has to say of banks that it can use only in part, or not at all."""

from collections.abc import Iterator

from termqa.banks.loading import Shelved, readings_of
from termqa.banks.parsing.notes import instructions, is_about_style
from termqa.banks.readings import Reading
from termqa.messages import and_more
from termqa_importers.errors import InputError


def refuse_unusable(shelf: list[Shelved]) -> None:
    """A check that could not have raised an alarm must not look like a pass."""
    for shelved in shelf:
        readings = shelved.readings
        if not any(r.can_alarm or r.check == "note" or r.is_corrected for r in readings):
            problem = f"the term bank has no usable term (its first entry: {readings[0].reason})"
            raise InputError(shelved.path, problem, "See how it is read with “termqa terms”")
    if not any(map(_guides_translation, readings_of(shelf))):
        problem = "the term bank has no usable term: it has notes, but no translations"
        raise InputError(shelf[0].path, problem, "Add a bank in both languages with --terms")


def _guides_translation(reading: Reading) -> bool:
    """A definition in a monolingual glossary does not."""
    is_advice = instructions(reading.note).is_free or is_about_style(reading.note)
    return (
        reading.can_alarm
        or reading.is_corrected
        or bool(reading.source and reading.target)
        or is_advice
    )


def gaps_in(shelved: Shelved) -> Iterator[str]:
    off = [r for r in shelved.readings if r.check == "off" and not r.is_corrected]
    # In a bank of many languages, an entry with neither of these two is nothing to mend.
    unchecked = [r for r in off if (r.source or r.target) and not r.forbidden_in_source]
    if unchecked:
        first = unchecked[0]
        yield f"{first.location}{and_more(len(unchecked))}: not checked, as {first.reason}."
    doubts = [entry for entry in shelved.bank.entries if entry.doubt]
    if doubts:
        yield f"{doubts[0].location}{and_more(len(doubts))}: {doubts[0].doubt}."
