"""Finds the tags, placeholders and addresses that a translation has lost, added or damaged."""

from collections.abc import Iterator

from msgspec.structs import replace

from termqa.checks.batch import Batch
from termqa.checks.tags.addresses import ADDRESS_SIGNS, address_faults
from termqa.checks.tags.escapes import ESCAPE_SIGNS, escape_faults
from termqa.checks.tags.inline_tags import TAG_SIGNS, tag_faults
from termqa.checks.tags.light_markup import LIGHT_MARKUP_SIGNS, light_markup_faults
from termqa.checks.tags.messages import message_faults
from termqa.checks.tags.placeholders import PLACEHOLDER_SIGNS, placeholder_faults
from termqa.findings import Finding
from termqa.words.messages import message_of


def check_tags(batch: Batch) -> Iterator[Finding]:
    sources, targets = batch.sources.texts, batch.targets.texts
    sides = batch.sources.joined, batch.targets.joined

    def rows_with(signs: tuple[str, ...]) -> list[int]:
        rows = set().union(*(side.rows_with(signs) for side in sides))
        return sorted(row for row in rows if sources[row] != targets[row])

    for row in rows_with(PLACEHOLDER_SIGNS):
        original, translation = message_of(sources[row]), message_of(targets[row])
        if original.choices or translation.choices:
            findings = message_faults(original, translation, batch.languages)
        else:
            findings = placeholder_faults(batch.segments[row], batch.languages)
        for finding in findings:
            yield replace(finding, position=row)
    for signs, faults in (
        (TAG_SIGNS, tag_faults),
        (ESCAPE_SIGNS, escape_faults),
        (ADDRESS_SIGNS, address_faults),
        (LIGHT_MARKUP_SIGNS, light_markup_faults),
    ):
        for row in rows_with(signs):
            for finding in faults(sources[row], targets[row]):
                yield replace(finding, position=row)
