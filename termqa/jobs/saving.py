"""Saves edits: into the decision store first, and from there into their files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec import UNSET, Struct, convert
from msgspec.structs import replace

from termqa.decisions import making
from termqa.decisions.records import Edit, Saved
from termqa.decisions.store import Entries, Store, Stores, record
from termqa.digests import file_identity
from termqa.messages import Notice, command, count
from termqa_importers.errors import InputError
from termqa_importers.jobs import write_back
from termqa_importers.jobs.listing import Part
from termqa_importers.jobs.passages import Passage
from termqa_importers.records import Selection
from termqa_importers.saving import name_in_draft

_GONE = "its file has gone; if it has a new name, run “termqa save NEW-NAME --from OLD-NAME”"
_IN_DOUBT = "a damaged line of the decision store may have undone it; mend or delete that line"


class KeptEdit(Struct, frozen=True):
    """An edit that could not be written. It stays in the store until it is saved or undone."""

    id: str
    file: str
    segment: str
    text: str
    reason: str


class SaveResult(Struct):
    saved: int = 0
    kept: list[KeptEdit] = []
    backups: list[Path] = []
    warnings: list[str] = []


def record_edits(texts: Mapping[Passage, str], stores: Stores, step: str = "") -> set[str]:
    """Put new translations into their stores, and return the ids of the edits."""
    by_store: defaultdict[Store, dict[Passage, str]] = defaultdict(dict)
    for passage, text in texts.items():
        if text.encode(errors="ignore").decode() != text:
            problem = "the new text has bytes that are no characters"
            place = f"segment {passage.segment.id}"
            raise InputError(passage.file, problem, "Type it again", place)
        by_store[stores.beside(passage.path)][passage] = text
    entries: Entries = [
        (store, replace(edit, step=step or UNSET))
        for store, in_store in by_store.items()
        for edit in making.edits(store, in_store)
    ]
    record(entries)
    return {edit.id for _, edit in entries}


def save_edits(
    parts: Iterable[Part], stores: Stores, is_asked: Callable[[Edit], bool]
) -> SaveResult:
    """Write the unsaved edits that are asked for into the files that they were made in."""
    unsaved, result = cache(Store.unsaved), SaveResult()
    files = {path: part for part in parts for path in part.paths}
    _clear_drafts(files)
    for path, part in files.items():
        store = stores.beside(path)
        edits = filter(is_asked, unsaved(store).get(store.name_of(path), ()))
        _save(part, path, store, list(edits), result)
    result.warnings += [warning for store in stores.opened.values() for warning in store.warnings]
    return result


def save_kept(
    parts: Sequence[Part], stores: Stores, named: Sequence[Path], old_name: str
) -> SaveResult:
    """Write all that was kept for some files.

    A file that is `named` takes the edits of one that has gone only if it is that very file,
    unchanged, or if the user gives its `old_name`.
    """
    if old_name and (len(parts) != 1 or parts[0].paths[-1] not in named):
        raise InputError("--from", "the edits of one file go into one file", "Name only that file")
    orphans = cache(Store.orphans)
    renamed, is_named = SaveResult(), set(named)
    for part in (part for part in parts if part.paths[-1] in is_named):
        store = stores.beside(path := part.paths[-1])
        if old_name:
            edits = _kept_for(old_name, orphans(store), store)
        else:
            edits = [e for e in orphans(store) if e.identity and e.identity == file_identity(path)]
        taken = set(edits)
        orphans(store)[:] = [edit for edit in orphans(store) if edit not in taken]
        _save(part, path, store, edits, renamed)
    result = save_edits(parts, stores, lambda edit: True)
    result.saved += renamed.saved
    result.backups += renamed.backups
    result.warnings += renamed.warnings
    result.kept += renamed.kept
    for store in stores.opened.values():
        result.kept += stranded(orphans(store))
    return result


def _kept_for(name: str, orphans: list[Edit], store: Store) -> list[Edit]:
    """Choose the edits of the one file that is meant by a path, or by a bare name."""
    files = {edit.file for edit in orphans}
    # Paths compare as the system compares names: on Windows, in any case.
    meant = (
        {file for file in files if Path(file) == Path(store.name_of(Path(name)))}
        or {file for file in files if Path(file) == Path(name)}
        or {file for file in files if Path(Path(file).name) == Path(name)}
    )
    if len(meant) != 1:
        problem = f"no edit is kept for one file called {name} that has gone"
        cure = f"Name one of {', '.join(sorted(files))}" if files else "Leave out --from"
        raise InputError(store.path, problem, cure)
    return [edit for edit in orphans if edit.file in meant]


def _clear_drafts(files: Iterable[Path]) -> None:
    names = defaultdict(set)
    for file in files:
        names[file.resolve().parent].add(name_in_draft(file))
    for folder, in_folder in names.items():
        write_back.clear_drafts(folder, in_folder)


def reminders(files: Sequence[Path], store: Store, but: Collection[str] = ()) -> Iterator[Notice]:
    """Warn of the edits that are not in their files, `but` for those with these ids."""
    for name, total in Counter(edit.file for edit in store.orphans()).items():
        cure = (
            f"If it has a new name, run “{command('termqa', 'save', 'NEW-NAME', '--from', name)}”."
        )
        yield Notice("other job", f"{name} has gone, with {count(total, 'unsaved edit')}. {cure}")
    unsaved = store.unsaved()
    for file in files if unsaved else ():
        if total := sum(edit.id not in but for edit in unsaved.get(store.name_of(file), ())):
            edits, save = count(total, "edit is", "edits are"), command("termqa", "save", file)
            yield Notice("unsaved", f"{file}: {edits} not in the file yet. Run “{save}”.")


def stranded(edits: Iterable[Edit]) -> list[KeptEdit]:
    return [_kept(edit, edit.file, _GONE) for edit in edits]


def _kept(edit: Edit, file: str, reason: str) -> KeptEdit:
    return KeptEdit(edit.id, file, edit.segment, edit.after, reason)


def _save(part: Part, path: Path, store: Store, edits: list[Edit], result: SaveResult) -> None:
    """Write edits into one file, and add what came of it to the result."""
    by_options: defaultdict[Selection, dict[Edit, write_back.Edit]] = defaultdict(dict)
    for edit in edits:
        if edit.id in store.in_doubt:
            result.kept.append(_kept(edit, str(path), _IN_DOUBT))
        else:
            by_options[edit.options][edit] = convert(edit, write_back.Edit, from_attributes=True)
    for options, plain in by_options.items():
        done = write_back.write_back(part, options, path, list(plain.values()))
        if saved := tuple(edit.id for edit in plain if plain[edit] not in done.refused):
            store.record(Saved(edits=saved))
        result.saved += len(saved)
        result.backups += [done.backup] if done.backup else []
        result.kept += [
            _kept(e, str(path), why) for e in plain if (why := done.refused.get(plain[e]))
        ]
        result.warnings += [
            f"{path}, segment {e.segment}: {text}." for e, text in done.remarks.items()
        ]
