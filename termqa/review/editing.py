"""A translation while it is being typed, which is kept as a draft until it is entered."""

from contextlib import suppress
from pathlib import Path

from termqa.decisions.making import edit_fault
from termqa.digests import digest
from termqa.findings import Finding
from termqa.review.job import Job, Unit
from termqa_importers.saving import make_folder, replacing, writing

FOLDER = ".termqa-drafts"


class Editing:
    """A segment, or a flag's, in the editor. It had the translation `before` when that opened.

    Its draft is a text file beside the store that is named after the segment's text, and so
    lapses with that.
    """

    def __init__(self, job: Job, place: Finding | Unit) -> None:
        self._job, self.place, self.unit = job, place, job.unit_of(place)
        self.flag = place if isinstance(place, Finding) else None
        self.before = self.unit.text
        # The texts that nobody typed, and that need no draft.
        self.untyped = {self.before}

    @property
    def _path(self) -> Path:
        folder = self._job.stores[self.unit.document].path.with_name(FOLDER)
        return folder / f"{digest(self.unit.source, self.before)}.txt"

    def draft(self) -> str:
        with suppress(OSError, UnicodeError):
            return self._path.read_bytes().decode()
        return ""

    def first_text(self) -> str:
        """Start from the draft, so that no new typing takes its place unseen."""
        self.untyped.add(text := self.draft() or self.before)
        return text

    def keep_draft(self, text: str) -> None:
        if text not in self.untyped:
            with writing(self._path):
                make_folder(self._path.parent)
            with replacing(self._path, like=[self.unit.passage.path]) as draft:
                draft.write_bytes(text.encode(errors="replace"))

    def drop_draft(self) -> None:
        with suppress(OSError):
            self._path.unlink()
            self._path.parent.rmdir()

    def fault(self, text: str) -> str:
        return edit_fault(self.unit.passage.segment, text)

    def hand_on_draft(self, job: Job) -> None:
        """Keep the draft for its segment in a new reading of the job, whatever that now reads."""
        passage = self.unit.passage
        alike = [u for u in job.with_source(self.unit.source) if u.passage.file == passage.file]
        alike = [u for u in alike if u.passage.segment.id == passage.segment.id] or alike
        if len(alike) == 1 and (draft := self.draft()):
            successor = Editing(job, alike[0])
            if not successor.draft():
                successor.keep_draft(draft)
