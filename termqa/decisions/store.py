"""The decision store: JSON Lines that are only ever added to."""

import codecs
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from termqa.decisions.records import FORMAT, Decision, Saved, Undo
from termqa_importers.errors import InputError, reading
from termqa_importers.saving import writing

NAME = "termqa.decisions.jsonl"

# Why a decision is not in force. Empty for one that is.
State = Literal["", "undone", "replaced", "saved", "done"]


class _Stamp(Struct):
    format: int


class Store(Struct, frozen=True):
    """`history` has every decision, the oldest first."""

    path: Path
    history: list[Decision]
    warnings: list[str]

    def undone(self) -> dict[str, Undo]:
        """By the id of each decision that was taken back, the undo that did it."""
        undone: dict[str, Undo] = {}
        for decision in reversed(self.history):
            if isinstance(decision, Undo) and decision.id not in undone:
                undone[decision.undoes] = decision
        return undone

    def states(self) -> list[tuple[Decision, State]]:
        """Of several decisions on one subject, the latest holds."""
        undone = self.undone()
        saved = {name for d in self.history if isinstance(d, Saved) for name in d.edits}
        standing = (d for d in self.history if not isinstance(d, Saved | Undo))
        latest = set({(type(d), d.subject): d.id for d in standing if d.id not in undone}.values())

        def state(decision: Decision) -> State:
            if decision.id in undone:
                return "undone"
            if decision.id in saved or isinstance(decision, Saved):
                return "saved"
            if isinstance(decision, Undo):
                return "done"
            return "" if decision.id in latest else "replaced"

        return [(decision, state(decision)) for decision in self.history]

    def in_force(self) -> list[Decision]:
        """An edit is so only until it is in its file."""
        return [decision for decision, state in self.states() if not state]


def store_path(beside: Path, chosen: Path | None) -> Path:
    """A folder has one store, so that it serves the next version of a file under any name."""
    if chosen is None:
        return (beside if beside.is_dir() else beside.parent) / NAME
    return chosen / NAME if chosen.is_dir() or not chosen.suffix else chosen


def open_stores(beside: Sequence[Path], chosen: Path | None) -> list[Store]:
    """A folder's subfolders may have stores too."""
    found = [store_path(path, chosen) for path in beside]
    inner = (path for folder in beside if folder.is_dir() for path in sorted(folder.rglob(NAME)))
    paths = {path.resolve(): path for path in [*found, *([] if chosen else inner)]}
    return list(map(open_store, paths.values()))


def open_store(path: Path) -> Store:
    """A store that does not exist is empty, and stays so until a decision is made."""
    with reading(path):
        content = path.read_bytes() if path.exists() else b""
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    history, damaged = [], []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                history.append(_decision(line, path, number))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            damaged.append(number)
    # A write that was cut short leaves the start of a line, and another kind of file does not.
    if damaged and not history and not all(_is_ours(lines[number - 1]) for number in damaged):
        cure = f"Give --decisions a folder, or a file such as {NAME}"
        cure = "If an editor saved it, save it again as UTF-8" if path.name == NAME else cure
        raise InputError(path, "this is not a decision store", cure)
    warnings = [
        f"{path}, line {n}: damaged, so it was left out. Mend or delete it." for n in damaged
    ]
    return Store(path, history, warnings)


def _decision(line: bytes, path: Path, number: int) -> Decision:
    if msgspec.json.decode(line, type=_Stamp).format > FORMAT:
        problem = "a later version of termqa made this decision"
        raise InputError(path, problem, "Upgrade termqa", f"line {number}")
    decision: Decision = msgspec.json.decode(line, type=Decision)
    return decision


def _is_ours(line: bytes) -> bool:
    return b'{"kind":'.startswith(line.rstrip(b"\0")[:8])


def record(store: Store, *decisions: Decision) -> None:
    """They are on disk when this returns. One appending write lets two programs share a store."""
    with writing(store.path):
        store.path.parent.mkdir(parents=True, exist_ok=True)
        with store.path.open("a+b") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
            start = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(start + msgspec.json.Encoder().encode_lines(decisions))
            file.flush()
            os.fsync(file.fileno())
    store.history.extend(decisions)


def undo(stores: Iterable[Store], name: str) -> Decision:
    """Take back the decision whose id starts with `name`, and return it."""
    found = [(s, d) for s in stores for d in s.history if name and d.id.startswith(name.lower())]
    if len(found) != 1:
        problem = f"{'Several decisions have' if found else 'No decision has'} the id “{name}”"
        raise InputError(None, problem, "List the ids with “termqa decisions”")
    [(store, decision)] = found
    if (decision, "saved") in store.states():
        cure = "Edit the segment again, or take the file's backup"
        raise InputError(store.path, f"{decision.id} is in the file already", cure)
    if earlier := store.undone().get(decision.id):
        cure = f"To put it in force again, undo {earlier.id}"
        raise InputError(store.path, f"{decision.id} is undone already", cure)
    record(store, Undo(undoes=decision.id))
    return decision
