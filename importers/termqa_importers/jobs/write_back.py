"""Saves edits into a job's file: all of it or none, with a backup, and only once it reads back."""

import os
import stat
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa_importers.errors import InputError, reading
from termqa_importers.jobs.formats import READ_ONLY, format_by_name
from termqa_importers.jobs.listing import Part, read_part
from termqa_importers.jobs.passages import SegmentFinder, passages_of
from termqa_importers.jobs.tag_rules import check_markup
from termqa_importers.jobs.trados_projects import with_members
from termqa_importers.patches import Edits, RefusalError
from termqa_importers.records import Document, Languages, Segment, Selection
from termqa_importers.saving import (
    BACKUPS,
    back_up,
    drafts_in,
    make_folder,
    mark_of_use,
    replacing,
    writing,
)

# In seconds.
_LONGEST_SAVE = 60
_UNVERIFIED = "the file would not read back with this text as it was typed"

# The number of a document in its part, and the position of a segment in that.
_Place = tuple[int, int]


class Edit(Struct, frozen=True):
    """A new translation for the segment that had this text, between those with these sources."""

    sheet: str
    languages: Languages
    segment: str
    source: str
    before: str
    after: str
    neighbours: tuple[str, str]
    nth: int | None


class WriteBack(Struct, frozen=True):
    """What came of a save. An edit that is not `refused`, with the reason, is in the file."""

    refused: dict[Edit, str]
    backup: Path | None = None
    # What to know of an edit that was saved.
    remarks: dict[Edit, str] = {}


class _File(Struct, frozen=True):
    """A file as it was read."""

    path: Path
    content: bytes
    documents: list[Document]
    segments: list[list[Segment]]
    # Reads a draft in its place.
    read_draft: Callable[[Path], list[Document]]


def write_back(part: Part, selection: Selection, path: Path, edits: Sequence[Edit]) -> WriteBack:
    """Write edits into `path`, the file of the part that has their translations."""
    try:
        if reason := READ_ONLY.get(format_by_name(path)):
            raise RefusalError(reason)
        with _exclusively(path):
            file = _read(part, selection, path, {edit.sheet for edit in edits})
            refused: dict[Edit, str] = {}
            places = _places(file, selection, edits, refused)
            return _save(file, places, refused)
    except RefusalError as refusal:
        return WriteBack(dict.fromkeys(edits, str(refusal)))
    except InputError as error:
        return WriteBack(dict.fromkeys(edits, f"{error.problem}. {error.cure}"))


def clear_drafts(folder: Path, names: Collection[str]) -> None:
    """Delete what killed saves have left in a folder: the drafts of these files, and old ones."""
    if drafts := drafts_in(folder):
        with suppress(OSError, RefusalError), _only_saver_in(folder):
            for draft in drafts:
                is_old = time.time() - draft.stat().st_mtime > _LONGEST_SAVE
                if is_old or draft.parent != folder or draft.name.split(".", 2)[2] in names:
                    draft.unlink()


@contextmanager
def _exclusively(path: Path) -> Iterator[None]:
    real = path.resolve()
    with writing(path):
        if not (real.stat().st_mode & stat.S_IWUSR and os.access(real, os.W_OK)):
            raise RefusalError("the file is read-only")
        if mark := mark_of_use(real):
            raise RefusalError(f"the file is open in another program (or {mark} was left behind)")
        with _only_saver_in(real.parent):
            yield


@contextmanager
def _only_saver_in(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = make_folder(folder / BACKUPS) / ".lock"
    try:
        with FileLock(lock, timeout=_LONGEST_SAVE, mode=0o666):
            yield
    except Timeout:
        raise RefusalError("another termqa is saving the file") from None


def _read(part: Part, selection: Selection, path: Path, sheets: Collection[str]) -> _File:
    """Read a file's documents; of a package, only those of the files that have these sheets."""

    def read_draft(draft: Path) -> list[Document]:
        paths = tuple(draft if other == path else other for other in part.paths)
        found = [d for d in read_part(replace(part, paths=paths), selection) if d.path == draft]
        members = {"", *(document.member for document in found if document.sheet in sheets)}
        return [document for document in found if document.member in members]

    with reading(path):
        content = path.read_bytes()
    documents = read_draft(path)
    return _File(path, content, documents, [list(d.segments()) for d in documents], read_draft)


def _places(
    file: _File, selection: Selection, edits: Sequence[Edit], refused: dict[Edit, str]
) -> dict[_Place, Edit]:
    """Find the segments of the edits that are still to be written, and may be."""
    finders = {
        (document.sheet, document.languages): (
            number,
            SegmentFinder(passages_of(replace(document, segments=segments.__iter__), selection)),
        )
        for number, (document, segments) in enumerate(
            zip(file.documents, file.segments, strict=True)
        )
    }
    places: dict[_Place, Edit] = {}
    given = Languages(target=selection.languages.target)
    for edit in edits:
        # XLIFF 2 takes a target language that it lacks from the options.
        keys = [(edit.sheet, edit.languages.filled_from(more)) for more in (Languages(), given)]
        number, finder = next(filter(None, map(finders.get, keys)), (0, SegmentFinder([])))
        try:
            meant = finder.find(
                edit.source, edit.segment, edit.neighbours, edit.nth, (edit.before, edit.after)
            )
            if meant.segment.target == edit.after:
                continue
            if meant.segment.locked:
                raise RefusalError("the segment is locked")
            check_markup(edit.source, edit.before, edit.after)
            if places.setdefault((number, meant.position), edit) != edit:
                raise RefusalError("another edit is for the same segment")
        except RefusalError as refusal:
            refused[edit] = str(refusal)
    return places


def _save(file: _File, places: dict[_Place, Edit], refused: dict[Edit, str]) -> WriteBack:
    """Write the file. If some edits fail, the others are tried again."""
    while places:
        content, faults, remarks = _rewritten(file, places)
        if not faults:
            try:
                with replacing(file.path) as draft:
                    draft.write_bytes(content)
                    _verify(file, draft, places)
                    if file.path.read_bytes() != file.content:
                        raise RefusalError("another program changed the file during the save")
                    return WriteBack(refused, back_up(file.path), remarks)
            except _MisreadError as error:
                faults = dict.fromkeys(error.places, _UNVERIFIED)
        refused |= {places.pop(place): reason for place, reason in faults.items()}
    return WriteBack(refused)


def _rewritten(
    file: _File, places: Mapping[_Place, Edit]
) -> tuple[bytes, dict[_Place, str], dict[Edit, str]]:
    """Make the new content, and tell which edits it refuses, and what it remarks on others."""
    edits: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for (number, position), edit in places.items():
        edits[number][position] = edit.after
    by_member = defaultdict(list)
    for number in sorted(edits):
        by_member[file.documents[number].member].append(number)
    faults: dict[_Place, str] = {}
    remarks: dict[Edit, str] = {}

    def rewrite(numbers: list[int], content: bytes) -> bytes:
        for number in numbers:
            tried = Edits(edits[number])
            try:
                content = file.documents[number].rewrite(content, tried)
            except RefusalError as refusal:
                tried.refused = dict.fromkeys(tried.texts, str(refusal))
            faults.update({(number, position): why for position, why in tried.refused.items()})
            remarks.update({places[number, at]: text for at, text in tried.remarks.items()})
        return content

    changes = {member: partial(rewrite, numbers) for member, numbers in by_member.items()}
    if "" in changes:
        return changes[""](file.content), faults, remarks
    return with_members(file.path, file.content, changes), faults, remarks


class _MisreadError(Exception):
    def __init__(self, places: Sequence[_Place]) -> None:
        self.places = places


def _verify(file: _File, draft: Path, places: Mapping[_Place, Edit]) -> None:
    """Check that the draft gives the file's segments, but for the new translations."""
    try:
        found = [list(document.segments()) for document in file.read_draft(draft)]
    except InputError:
        raise _MisreadError(list(places)) from None
    wrong = [
        (number, position)
        for number, pair in enumerate(zip_longest(file.segments, found, fillvalue=[None]))
        for position, (old, new) in enumerate(zip_longest(*pair))
        if not _is_as_planned(old, new, places.get((number, position)))
    ]
    if wrong:
        raise _MisreadError(wrong if all(place in places for place in wrong) else list(places))


def _is_as_planned(old: Segment | None, new: Segment | None, edit: Edit | None) -> bool:
    if not (old and new and edit):
        return old == new
    # A PO entry's status follows from its having a text, and so does a cell's fault.
    return replace(old, target=edit.after, status=new.status, fault=new.fault) == new
