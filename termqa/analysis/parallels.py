"""A job as sources with their several translations, from columns or from parallel files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.analysis.methods import Rows
from termqa.jobs.batches import BATCH_CHARACTERS, Skip, refuse_too_long
from termqa.jobs.setup import Setup
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, is_plain_text, read_part
from termqa_importers.records import EVERY_TRANSLATION, Document, Segment

_HUMAN = ("reference", "ref", "human")


class Parallel(Struct, frozen=True):
    """Documents with one source, by the names of their translations. The reference comes first."""

    translations: dict[str, Document]

    @property
    def first(self) -> Document:
        return next(iter(self.translations.values()))

    def batches(self, skip: Skip) -> Iterator[Rows]:
        batch, size = Rows(targets=[[] for _ in self.translations]), 0
        for segments in self._rows():
            segment = segments[0]
            if not segment.is_for_translation or segment.is_extra or skip.leaves_out(segment):
                continue
            batch.ids.append(segment.id)
            batch.sources.append(segment.source)
            batch.terms.append(segment.terms)
            for targets, translated in zip(batch.targets, segments, strict=True):
                targets.append(translated.target)
                size += refuse_too_long(translated, self.first)
            if size > BATCH_CHARACTERS:
                yield batch
                batch, size = Rows(targets=[[] for _ in self.translations]), 0
        if batch.ids:
            yield batch

    def _rows(self) -> Iterator[tuple[Segment, ...]]:
        documents = list(self.translations.values())
        if len(documents) == 1:
            return zip(documents[0].segments(), strict=True)
        return (self._checked(row) for row in zip_longest(*(d.segments() for d in documents)))

    def _checked(self, row: tuple[Segment, ...]) -> tuple[Segment, ...]:
        for document, segment in zip(self.translations.values(), row, strict=True):
            if not (segment and row[0] and segment.source.strip() == row[0].source.strip()):
                problem = f"its source is not that of {self.first.name}"
                place = f"segment {next(filter(None, row)).id}"
                cure = "Compare translations of the same segments, in the same order"
                raise InputError(document.name, problem, cure, place)
        return row


def parallels(
    part: Part, setup: Setup, chosen: Sequence[str], others: Mapping[str, Path]
) -> list[Parallel]:
    """Group a part's translations: the `chosen` columns or all, and `others` in parallel files."""
    selections = [replace(setup.selection, target=name) for name in chosen or [EVERY_TRANSLATION]]
    is_source_alone = others and len(part.paths) == 1 and is_plain_text(part.paths[0])
    documents = (
        []
        if is_source_alone
        else [d for selection in selections for d in read_part(part, selection)]
    )
    setup.fail(*(error for document in documents for error in document.unchecked))
    groups: defaultdict[object, dict[str, Document]] = defaultdict(dict)
    for document in documents:
        group = groups[document.sheet, document.languages.source, document.languages.target[:2]]
        group[document.translation or "target"] = document
    if others:
        if len(groups) > 1:
            problem = "it has several sheets or languages"
            raise InputError(part.paths[0], problem, "Compare one pair of languages at a time")
        group = next(iter(groups.values())) if groups else groups[None]
        named = {name: _translation(part, path, setup) for name, path in others.items()}
        # The job's own file may be given a name too.
        for name in [name for name, d in group.items() if d.path in others.values()]:
            del group[name]
        group |= named
    return [Parallel(dict(sorted(group.items(), key=_rank))) for group in groups.values()]


def _translation(part: Part, path: Path, setup: Setup) -> Document:
    paths = (part.paths[0], path) if is_plain_text(path) else (path,)
    documents = read_part(Part(paths), setup.selection)
    if len(documents) != 1:
        cure = "Give a file with one pair of languages"
        raise InputError(path, "it is not one translation", cure)
    return documents[0]


def _rank(translation: tuple[str, Document]) -> tuple[bool, bool]:
    """A sort key that puts the reference first, and MT last."""
    name = translation[0].lower()
    return name not in _HUMAN, name == "mt"
