"""Translations that were being typed, kept beside the store until they are entered."""

from contextlib import suppress
from pathlib import Path

from termqa.digests import digest
from termqa.review.ledger import Ledger
from termqa.review.records import Unit
from termqa_importers.saving import replacing, writing

FOLDER = ".termqa-drafts"


class Drafts:
    """Each is a text file that is named after its segment's text, and so lapses with that."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def _path(self, unit: Unit, before: str) -> Path:
        folder = self._ledger.of_places[unit.place].with_name(FOLDER)
        return folder / f"{digest(unit.source, before)}.txt"

    def of(self, unit: Unit) -> str:
        with suppress(OSError, UnicodeError):
            return self._path(unit, unit.text).read_bytes().decode()
        return ""

    def keep(self, unit: Unit, before: str, text: str) -> None:
        path = self._path(unit, before)
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(text.encode(errors="replace"))

    def drop(self, unit: Unit, before: str) -> None:
        path = self._path(unit, before)
        with suppress(OSError):
            path.unlink()
            path.parent.rmdir()
