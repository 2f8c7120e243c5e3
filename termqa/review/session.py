"""A review as a front end drives it: the current flag, what each command does, and slow work."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from termqa.checks.checker import Checker
from termqa.decisions.adopting import Offer, adopt, decline, is_worth_telling
from termqa.decisions.making import LOCKED
from termqa.decisions.records import Correction, Exemption, TermDecision
from termqa.decisions.store import Stores
from termqa.findings import Finding
from termqa.jobs.checking import check_job
from termqa.jobs.saving import SaveResult, reminders, save_edits
from termqa.messages import count, sentence
from termqa.review.adviser import Adviser
from termqa.review.concordance import concordance
from termqa.review.editing import Editing
from termqa.review.history import Step
from termqa.review.job import Job, Unit
from termqa.review.listing import Filter, Listing
from termqa.review.state import Review, term_of
from termqa.review.steps import Steps
from termqa.review.suggestions import Suggestion, Suggestions
from termqa_importers.errors import InputError
from termqa_importers.patches import RefusalError
from termqa_importers.records import Languages

_Result = TypeVar("_Result")
_SAVING, _REPORTING, _CHECKING = "saving", "writing the report", "checking"
# The seconds of work between two keys, and how many flags the model works ahead.
_SLICE, _AHEAD = 0.01, 4


class Session:
    """A command that can be refused returns the reason, as a sentence.

    `changed` is called when work in the background has news. `news` is what the last step did.
    """

    def __init__(self, job: Job, notes: bool = False, model: str = "") -> None:
        self.job, self.review = job, Review(job)
        self.steps = Steps(self.review)
        self.listing = Listing(self.review, Filter(frozenset()) if notes else Filter())
        self.changed: Callable[[], None] = lambda: None
        self.adviser = Adviser(job, model, lambda: self.changed())
        self.suggestions = Suggestions(self.review, self.adviser)
        self.offered: dict[int, Suggestion] = {}
        self.editing: Editing | None = None
        self.doing: list[str] = []
        self.news = ""
        # A review goes on from the flag after its latest step.
        last = next((step.flag for step in reversed(self.steps.done) if step.flag), None)
        self._flag = next(self.listing.open_flags(last), last)

    @property
    def flag(self) -> Finding | None:
        """The current flag, which stays so while its segment is being edited."""
        flag = self.editing.flag if self.editing else self._flag
        return flag and self.review.flags.get(flag.number, flag if self.editing else None)

    def warnings(self) -> list[str]:
        """What to know about the job, but for the unsaved edits that the review itself shows."""
        job, shown = self.job, self.review.unsaved_ids()
        unsaved = (
            n for store in set(job.stores) for n in reminders(job.result.paths, store, shown)
        )
        notices = [n for n in job.result.notices if n.kind not in ("unsaved", "other bank")]
        offers = (f"{offer} Press A." for offer in self.offers())
        texts = dict.fromkeys([*offers, *(notice.text for notice in [*notices, *unsaved])])
        rows = (f"{f.file}, segment {f.segment}: {f.reason}." for f in job.sourceless)
        return [*map(str, job.result.unchecked), *rows, *texts]

    def offers(self) -> list[Offer]:
        """The decisions of other banks that this job's could adopt."""
        files = self.job.result.paths
        return [offer for offer in self.job.setup.offers(files) if is_worth_telling(offer, files)]

    def answer(self, offer: Offer, is_taken: bool) -> str:
        try:
            (adopt if is_taken else decline)(offer, self.job.setup.stores)
            self.review.refresh()
        except InputError as error:
            return str(error)
        self.news = f"Adopted {count(len(offer.decisions), 'decision')}" if is_taken else "Declined"
        if is_taken and any(isinstance(d, Correction) for _, d, _ in offer.decisions):
            self.news += ". Corrected entries count from the next review"
        self.listing.update()
        self._flag = next(self.listing.open_flags(None), self.flag)
        return ""

    def go_to(self, flag: Finding | None) -> None:
        """Make a flag the current one, get its suggestions, and set the model on the next."""
        self._flag = flag
        self.offered = self.suggestions.numbered(self.flag) if self.flag else {}
        if self.adviser.is_running and self.flag:
            ahead = filter(self.review.stands, [self.flag, *islice(self._open_flags(), _AHEAD)])
            self.adviser.want(list(map(self.job.unit_of, ahead)))

    def _open_flags(self, step: int = 1) -> Iterator[Finding]:
        return self.listing.open_flags(self.flag, step)

    def go_on(self, step: int) -> None:
        self._flag = next(self._open_flags(step), self.flag)

    def filter_by(self, chosen: Filter) -> None:
        self.listing = Listing(self.review, chosen)
        if not (self.flag and self.flag in self.listing.tallies[term_of(self.flag)].flags):
            self._flag = next(self.listing.open_flags(None), None)

    def attempt(self, take: Callable[[], Step]) -> str:
        """Take a step, and go on to the next open flag."""
        if _SAVING in self.doing:
            return "The files are being saved. Try again in a moment."
        try:
            step = take()
        except (RefusalError, InputError) as refusal:
            return sentence(str(refusal)) if isinstance(refusal, RefusalError) else str(refusal)
        self.news = step.label
        if step.changes and (more := self.steps.identical(step.flag)):
            self.news = f"i fixes {len(more):,} more like it"
        self.listing.update()
        cleared, total = self.listing.progress
        if cleared == total and self.review.edited and not any(self.review.open_alarms()):
            self.news = "All done. Press s to save"
        last = step.flag or self._flag
        self._flag = flag = last and self.review.flags.get(last.number)
        if last and not (flag and self.review.state(flag) == "open"):
            self._flag = next(self.listing.open_flags(last), flag)
        return ""

    def take_suggestion(self, number: int, flag: Finding) -> str:
        editing, text = Editing(self.job, flag), self.offered[number].text
        refusal = self.attempt(lambda: self.steps.edit(flag, editing.before, text))
        if number == 0 and not refusal:
            editing.drop_draft()
        return refusal

    def start_editing(self, flag: Finding) -> str:
        self.editing = None if flag.locked else Editing(self.job, flag)
        return sentence(LOCKED) if flag.locked else ""

    def text_after(self, text: str, editing: Editing) -> str:
        """Go round the draft, the suggestions and the translation as it stands."""
        texts = [*(suggestion.text for suggestion in self.offered.values()), editing.before]
        return texts[(texts.index(text) + 1) % len(texts) if text in texts else 0]

    def enter(self, text: str, editing: Editing) -> str:
        """Take the text in the editor, and close that."""
        if text != editing.unit.text:
            refusal = self.attempt(lambda: self.steps.edit(editing.flag, editing.before, text))
            if refusal and editing.unit.text not in (editing.before, text):
                editing.before = editing.unit.text
                return f"{refusal} It now reads: {editing.before} Enter again to replace that."
            if refusal:
                return refusal
            editing.drop_draft()
        self.editing = None
        return ""

    def why_stay(self) -> str:
        busy = [work for work in self.doing if work in (_SAVING, _REPORTING)]
        return f"Still {busy[0]}. Try again in a moment." if busy else ""

    def slowly(self, doing: str, work: Callable[[], _Result]) -> Coroutine[None, None, _Result]:
        """Work in another thread, which must change no flag. It is in `doing` from now on."""
        self.doing.append(doing)

        async def run() -> _Result:
            try:
                self.changed()
                return await asyncio.to_thread(work)
            finally:
                self.doing.remove(doing)
                self.changed()

        return run()

    def save(self) -> Coroutine[None, None, SaveResult] | None:
        """Start to write the edits into their files, unless that is under way."""
        parts = dict.fromkeys(self.job.place(unit).part for unit in self.review.edited)
        shown = self.review.unsaved_ids()

        def work() -> SaveResult:
            stores = Stores(self.job.setup.banks.decisions)
            result = save_edits(parts, stores, lambda edit: edit.id in shown)
            saved = (
                f"Saved {count(result.saved, 'edit')}{', with a backup' if result.backups else ''}"
            )
            self.news = saved if result.saved or result.kept else "The files have every edit"
            return result

        return None if _SAVING in self.doing else self.slowly(_SAVING, work)

    def write_report(self, path: Path) -> Coroutine[None, None, None]:
        def work() -> None:
            from termqa.reporting.compiling import compiled
            from termqa.reporting.writing import refuse_to_lose_work, write_report

            job, setup = self.job, self.job.setup.afresh()
            refuse_to_lose_work(path)
            result = job.memory.applied(check_job(job.files, setup, processes=1))
            write_report(path, compiled(result, setup, job.memories, processes=1), setup)
            self.news = f"Wrote {path}"

        return self.slowly(_REPORTING, work)

    def recheck(self) -> Coroutine[None, None, None] | None:
        """Start to check the segments again that new decisions on terms concern, if any do."""
        if self.review.held is self.review.checked_with or _CHECKING in self.doing:
            return None
        self.doing.append(_CHECKING)
        return self._recheck()

    async def _recheck(self) -> None:
        review, job = self.review, self.job
        while (held := review.held) is not review.checked_with:
            checkers, found = await asyncio.to_thread(self._checked_with, held)
            # These terms' flags were shown as decided while they waited.
            decided = chain(*held.values(), *review.checked_with.values())
            review.touch(d.term for d in decided if not isinstance(d, Exemption))
            review.touch(j.term for j in review.judgements.holding if j.implied_by)
            job.checkers, review.checked_with, resumed = checkers, held, time.monotonic()
            for unit, (text, findings) in found.items():
                review.take_findings(
                    unit, findings if text == unit.text else job.check(unit, unit.text)
                )
                if time.monotonic() - resumed > _SLICE:
                    await asyncio.sleep(_SLICE)
                    resumed = time.monotonic()
        self.doing.remove(_CHECKING)

    def _checked_with(
        self, held: dict[Languages, list[TermDecision]]
    ) -> tuple[list[Checker], dict[Unit, tuple[str, list[Finding]]]]:
        """Check with new checkers, since each serves one thread at a time."""
        review, job = self.review, self.job
        new = {old: old.under(held.get(old.languages, ())) for old in set(job.checkers)}
        checkers = [new[old] for old in job.checkers]
        changed = [(d, p) for p in held for d in set(held[p]) ^ set(review.checked_with[p])]
        terms = tuple(d.term for d, _ in changed if not isinstance(d, Exemption))
        names = {(d.name, pair) for d, pair in changed if isinstance(d, Exemption)}
        units = [job.unit_of(f) for f in list(review.flags.values()) if f.term.startswith(terms)]
        units += [line.unit for name in names for line in concordance(job, name) if line.unit.flags]
        texts = {unit: unit.text for unit in units}
        return checkers, {u: (t, job.check(u, t, checkers[u.document])) for u, t in texts.items()}
