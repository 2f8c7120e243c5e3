"""Saves many edits as one step, and takes such a step back."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from termqa.decisions.records import Edit, Undo, new_id, now
from termqa.decisions.store import Entries, Store, Stores, record
from termqa.digests import file_identity
from termqa.jobs.carrying import carry_over
from termqa.jobs.saving import SaveResult, record_edits, save_edits
from termqa.jobs.setup import Setup
from termqa_importers.errors import InputError
from termqa_importers.jobs.listing import Part, list_job
from termqa_importers.jobs.passages import CHANGED, Passage

# What the name of such a step starts with.
STEP = "fix-"


def save_as_a_step(
    texts: Mapping[Passage, str], parts: Sequence[Part], setup: Setup
) -> tuple[str, SaveResult]:
    """Write new translations into their files, and return the name that undoes them all."""
    name, stores = STEP + secrets.token_hex(3), setup.stores
    made = record_edits(texts, stores, name)
    carry_over([(p, p.segment.target, text) for p, text in texts.items()], parts, setup)
    return name, save_edits(parts, stores, lambda edit: edit.id in made)


def undo_step(
    name: str, stores: Sequence[Store], files: Sequence[Path], chosen: Path | None
) -> SaveResult:
    """Put back what a step replaced. `chosen` is the user's --decisions."""
    reverse = f"{name}-undone"
    undone = [store for store in stores if any(d.step == reverse for d in store.history)]
    stores = [s for s in stores if s not in undone and any(e.step == name for e in s.edits)]
    if undone and not stores:
        cure = "Run “termqa fix” or “termqa replace” again, or “termqa save” for what was kept"
        raise InputError(None, f"{name} is undone already", cure)
    entries: Entries = []
    paths, warnings = dict[Path, str](), []
    for store in stores:
        pending = {edit.subject for edits in store.unsaved().values() for edit in edits}
        for edit, state in store.states():
            if not isinstance(edit, Edit) or edit.step != name:
                continue
            if not state:
                entries.append((store, Undo(undoes=edit.id, step=reverse)))
            elif edit.subject in pending:
                warnings.append(
                    f"{edit.file}, segment {edit.segment}: it has a later edit, so it stays."
                )
            elif state == "saved":
                path = store.path.parent / edit.file
                if path not in paths:
                    paths[path] = _identity(path)
                entries.append((store, _reversed(edit, reverse, paths[path])))
    if not entries and not warnings:
        cure = "Name the files too, as the command that made it said"
        raise InputError(None, f"No step has the id “{name}”", cure)
    parts = list_job(files, []).parts if files and paths else []
    named = {path.resolve() for part in parts for path in part.paths}
    if others := [path for path in paths if path.resolve() not in named]:
        parts += list_job(others, []).parts
    record(entries)
    result = save_edits(parts, Stores(chosen), lambda edit: edit.step == reverse)
    # What has changed since stays, and no edit is left waiting to take it back.
    late = {kept.id: kept for kept in result.kept if kept.reason == CHANGED}
    record([(store, Undo(undoes=d.id, step=reverse)) for store, d in entries if d.id in late])
    warnings += [
        f"{k.file}, segment {k.segment}: it has changed, so it stays." for k in late.values()
    ]
    result.kept = [kept for kept in result.kept if kept.id not in late]
    result.warnings += warnings
    return result


def _identity(path: Path) -> str:
    if not path.is_file():
        raise InputError(path, "this file has gone", "Put it back, or take its backup")
    return file_identity(path)


def _reversed(edit: Edit, step: str, identity: str) -> Edit:
    texts = {"before": edit.after, "after": edit.before}
    return replace(edit, id=new_id(), at=now(), step=step, identity=identity, replaces=(), **texts)
