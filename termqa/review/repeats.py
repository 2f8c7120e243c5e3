"""Segments with one source, which have to agree: checked again after an edit, and made to agree."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from termqa.checks.batch import Checked
from termqa.checks.consistency import check_consistency, source_key, without_markup
from termqa.findings import Finding
from termqa.review.job import Job, Unit
from termqa.suggesting.fixes import Fix
from termqa.words.markup import markup_in, without_tags

_ENDING = re.compile(r"(?<![\s.:…。：])[\s.:…。：]*\Z")
# A wording is taken for the right one if it is so many times as common.
_CLEARLY_MORE = 3
_EITHER = "either wording may be the right one"
_UNLIKE = "the two sources differ in tags, capitals or punctuation"


class Repeats:
    def __init__(self, job: Job) -> None:
        self._job = job
        by_key: dict[tuple[str, str], list[Unit]] = {}
        for unit in job.units:
            key = source_key(unit.source), job.languages[unit.document]
            by_key.setdefault(key, []).append(unit)
        self._alike = {unit: alike for alike in by_key.values() if len(alike) > 1 for unit in alike}

    def of(self, unit: Unit) -> Sequence[Unit]:
        """The segments with this one's source, itself among them."""
        return self._alike.get(unit) or [unit]

    def disagreements(self, unit: Unit, text: str) -> dict[Unit, Finding]:
        """Find which of a segment's repeats would be inconsistent if it had this translation."""
        job, documents = self._job, dict[int, Checked]()
        if unit not in self._alike or "consistency" not in job.setup.checks:
            return {}
        for other in self._alike[unit]:
            segment = replace(other.passage.segment, target=text if other is unit else other.text)
            if segment.target.strip() and not job.setup.skip.leaves_out(segment):
                if (number := other.document) not in documents:
                    place = job.place(other)
                    documents[number] = Checked(place.name, number, place.languages)
                documents[number].segments.append(segment)
                documents[number].positions.append(other.passage.position)
        found = check_consistency(list(documents.values()))
        return {job.unit_of(f): f for f in found if f.kind == "inconsistent"}

    def model(self, unit: Unit, flag: Finding) -> Unit | None:
        """The segment that a flag asks this one to agree with, or to take its translation from."""
        others = [other for other in self.of(unit) if other is not unit and other.text.strip()]
        if flag.kind == "inconsistent":
            others = [other for other in others if other.text in flag.expected]
        elif flag.kind in ("empty", "copied", "not-started"):
            others = [other for other in others if other.text != other.source]
        else:
            return None
        return min(others, key=lambda other: other.source != unit.source, default=None)

    def agreeing(self, unit: Unit, flag: Finding) -> Fix | None:
        """The model's translation, as far as it fits this segment's tags and punctuation."""
        if not (model := self.model(unit, flag)):
            return None
        if model.source == unit.source:
            texts = [other.text for other in self.of(unit)]
            is_usual = texts.count(model.text) >= _CLEARLY_MORE * texts.count(unit.text)
            return Fix(model.text, "" if is_usual or flag.kind != "inconsistent" else _EITHER)
        own, text = unit.text.strip() or unit.source, model.text
        if _markup(own) != _markup(text):
            text = without_markup(text)
        if _markup(own) != _markup(text):
            return None
        return Fix(_ENDING.sub("", text, 1) + own[len(_ENDING.sub("", own, 1)) :], _UNLIKE)


def _markup(text: str) -> tuple[list[str], bool]:
    """A text's tags, and whether it marks an access key."""
    tags = sorted(text[start:end] for (start, end), _ in markup_in(text))
    return tags, without_markup(text) != without_tags(text)
