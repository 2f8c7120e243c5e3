"""Suggestions for a whole job."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from termqa.checks.checker import Checker
from termqa.jobs.batches import refuse_too_long
from termqa.jobs.checking import Result, reopened
from termqa.jobs.setup import Setup
from termqa.suggesting.records import Suggestions
from termqa.suggesting.repairs import Repairer
from termqa.suggesting.suggester import Suggester, announce
from termqa_importers.records import Languages, Segment

_BATCH = 64


class Request(Struct, frozen=True):
    """What to ask of which `model`: a hub's name, a folder, or "" for the default."""

    model: str
    everything: bool
    is_forced: bool


def suggestions(result: Result, setup: Setup, request: Request) -> Iterator[Suggestions]:
    """Ask the model about the segments with an alarm, or about all."""
    suggesters: dict[Languages, Suggester] = {}
    work = list(_work(result, setup, request.everything))
    total, done = sum(len(segments) for *_, segments in work), 0
    for file, checker, segments in work:
        repairer = Repairer(checker, result.findings)
        for start in range(0, len(segments), _BATCH):
            if checker.languages not in suggesters:
                setup.progress("Opening the model")
                languages = checker.languages
                suggesters[languages] = Suggester(request.model, languages, announce)
            batch = segments[start : start + _BATCH]
            setup.progress(f"Translating: {done:,} of {total:,} segments")
            offers = suggesters[checker.languages].offers(
                batch, repairer, request.everything, request.is_forced
            )
            for segment, offer in zip(batch, offers, strict=True):
                done += 1
                setup.progress(f"Translating: {done:,} of {total:,} segments")
                yield Suggestions(file, segment.id, segment.source, segment.target, *astuple(offer))


def _work(
    result: Result, setup: Setup, everything: bool
) -> Iterator[tuple[str, Checker, list[Segment]]]:
    flagged = {(f.document, f.position) for f in result.findings if f.is_alarm}
    for number, (place, document) in enumerate(reopened(result.places, setup.selection)):
        segments = [
            segment
            for position, segment in enumerate(document.segments())
            if segment.is_for_translation and not setup.skip.leaves_out(segment)
            if everything or (number, position) in flagged
        ]
        for segment in segments:
            refuse_too_long(segment, document)
        yield place.name, setup.checker(document), segments
