"""The decision store: JSON Lines that are only ever added to."""

import codecs
import os
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from termqa.decisions.ledger import Ledger
from termqa.decisions.records import FORMAT, Decision, Edit, Undo
from termqa_importers.errors import InputError, reading
from termqa_importers.file_systems import Spelling, appending, long_path
from termqa_importers.saving import relative_path, share_like, writing

NAME = "termqa.decisions.jsonl"
# What the step of an adoption starts with.
ADOPTION = "adoption-"


class _Stamp(Struct):
    format: int


class Store(Ledger):
    """One file of decisions. One that does not exist is empty until a decision is made."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._file, self._spelling = long_path(path), Spelling(path.parent)
        self.warnings: list[str] = []
        # The ids of the decisions that a damaged line, further on, may have taken back.
        self.in_doubt: set[str] = set()
        # The files whose text it gets, and which it is as private and as shared as.
        self.serves: list[Path] = []
        self._shared_like = self._size = 0
        self.reread()

    def reread(self) -> None:
        """Take in what other programs have added to the file."""
        with reading(self.path):
            if (self._file.stat().st_size if self._file.exists() else 0) == self._size:
                return
            content = self._file.read_bytes() if self._file.exists() else b""
        history, damaged = _parsed(content, self.path)
        spelled = self._spelling.of
        self.become(
            [replace(d, file=spelled(d.file)) if isinstance(d, Edit) else d for d in history]
        )
        cure = "so it was left out. Mend or delete it."
        self.warnings = [f"{self.path}, line {number}: damaged, {cure}" for number in damaged]
        self.in_doubt = {d.id for d in self.history[: max(damaged.values(), default=0)]}
        self._size = len(content)

    def record(self, *decisions: Decision) -> None:
        """Put decisions on disk. Several programs may add to one store at once."""
        lines = msgspec.json.Encoder().encode_lines(decisions)
        with writing(self.path):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            is_new = not self._file.exists()
            with appending(self._file) as file:
                like = self.serves[0 if is_new else self._shared_like :]
                share_like(self._file, like, within=None if is_new else self._file)
                self._shared_like = len(self.serves)
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                start = b"" if file.read(1) in (b"", b"\n") else b"\n"
                file.write(start + lines)
                file.flush()
                os.fsync(file.fileno())
        # If the file has grown by more than this, the next look reads it anew.
        self._size += len(lines)
        self.add(decisions)

    def unsaved(self) -> dict[str, list[Edit]]:
        """The edits that are not yet written, by the name of their file."""
        edits: dict[str, list[Edit]] = {}
        for edit in self.edits:
            if not self.state(edit):
                edits.setdefault(edit.file, []).append(edit)
        return edits

    def name_of(self, file: Path) -> str:
        """Name a file as seen from the store, so that a job can move together with it."""
        return self._spelling.of(relative_path(file, self.path.parent))

    def orphans(self) -> list[Edit]:
        """The unsaved edits whose file has gone, or has another name."""
        gone = (e for name, e in self.unsaved().items() if not (self.path.parent / name).exists())
        return list(chain(*gone))


# Decisions that are to be recorded, or were, each with its store.
Entries = list[tuple[Store, Decision]]


class Stores:
    """The stores of a job and its banks, each opened once. `chosen` is the user's --decisions."""

    def __init__(self, chosen: Path | None) -> None:
        self._chosen = chosen
        self.opened: dict[Path, Store] = {}
        self.beside = cache(self._beside)

    def _beside(self, file: Path) -> Store:
        """Open the store of a file's folder, which serves every file there."""
        path = self._chosen or (file if file.is_dir() else file.parent)
        if not self._chosen or path.is_dir() or not path.suffix:
            path /= NAME
        if (real := path.resolve()) not in self.opened:
            self.opened[real] = Store(path)
        if file.name != NAME and file.is_file():
            self.opened[real].serves.append(file)
        return self.opened[real]

    def of(self, files: Sequence[Path]) -> list[Store]:
        """Open the stores of some files, and of some folders with their subfolders."""
        inner = (path for file in files if file.is_dir() for path in sorted(file.rglob(NAME)))
        return list(dict.fromkeys(map(self.beside, [*files, *inner])))


def in_force(stores: Iterable[Store]) -> list[Decision]:
    return [decision for store in stores for decision in store.in_force()]


def record(entries: Entries) -> None:
    by_store: dict[Store, list[Decision]] = {}
    for store, decision in entries:
        by_store.setdefault(store, []).append(decision)
    for store, decisions in by_store.items():
        store.record(*decisions)


def _parsed(content: bytes, path: Path) -> tuple[list[Decision], dict[int, int]]:
    """Read the decisions, and tell for each damaged line how many come before it."""
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    history, damaged = list[Decision](), {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                history.append(_decision(line, path, number))
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            damaged[number] = len(history)
    # A write that was cut short leaves the start of a line, and another kind of file does not.
    if damaged and not history and not all(_is_ours(lines[number - 1]) for number in damaged):
        cure = f"Give --decisions a folder, or a file such as {NAME}"
        cure = "If an editor saved it, save it again as UTF-8" if path.name == NAME else cure
        raise InputError(path, "this is not a decision store", cure)
    return history, damaged


def _decision(line: bytes, path: Path, number: int) -> Decision:
    if msgspec.json.decode(line, type=_Stamp).format > FORMAT:
        problem = "a later version of termqa made this decision"
        raise InputError(path, problem, "Upgrade termqa", f"line {number}")
    decision: Decision = msgspec.json.decode(line, type=Decision)
    return decision


def _is_ours(line: bytes) -> bool:
    return b'{"kind":'.startswith(line.rstrip(b"\0")[:8])


def undo(stores: Sequence[Store], name: str) -> str:
    """Take back the decision whose id starts with `name`, or an adoption, and say what it was."""
    if name.startswith(ADOPTION) and (adoption := _standing_of(name, stores)):
        record([(store, Undo(undoes=d.id, step=f"{name}-undone")) for store, d in adoption])
        return f"the adoption {name}"
    found = [(s, d) for s in stores for d in s.history if name and d.id.startswith(name.lower())]
    if len(found) != 1:
        problem = f"{'Several decisions have' if found else 'No decision has'} the id “{name}”"
        raise InputError(None, problem, "List the ids with “termqa decisions”")
    [(store, decision)] = found
    if store.state(decision) == "saved":
        cure = "Edit the segment again, or take the file's backup"
        raise InputError(store.path, f"{decision.id} is in the file already", cure)
    if earlier := store.undone().get(decision.id):
        cure = f"To put it in force again, undo {earlier.id}"
        raise InputError(store.path, f"{decision.id} is undone already", cure)
    store.record(Undo(undoes=decision.id))
    return str(decision)


def _standing_of(step: str, stores: Sequence[Store]) -> Entries:
    states = ((store, *pair) for store in stores for pair in store.states())
    return [(store, d) for store, d, state in states if d.step == step and state != "undone"]
