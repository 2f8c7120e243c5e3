"""A review as a front end drives it: what each command does, and slow work."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from termqa.alignment.wordings import usual_spellings
from termqa.analysis.news import EntryChange, LastReview
from termqa.decisions.adopting import Offer, adopt, decline, is_worth_telling
from termqa.decisions.corrections import export_added
from termqa.decisions.making import LOCKED
from termqa.decisions.store import Stores
from termqa.findings import KINDS, Action, Finding, Span
from termqa.jobs.checking import check_job
from termqa.jobs.saving import SaveResult, reminders, save_edits
from termqa.messages import count, sentence
from termqa.review.adviser import Adviser
from termqa.review.cursor import Cursor
from termqa.review.editing import Editing
from termqa.review.history import Step
from termqa.review.job import Job, Unit
from termqa.review.listing import Filter, Listing
from termqa.review.proposals import Proposed
from termqa.review.rechecking import between_keys, recheck
from termqa.review.state import Review
from termqa.review.steps import Steps
from termqa.review.suggestions import Suggestion, Suggestions
from termqa_importers.errors import InputError
from termqa_importers.patches import RefusalError

_Result = TypeVar("_Result")
_SAVING, _REPORTING, _CHECKING, RELOADING = "saving", "writing the report", "checking", "reloading"
# How many flags the model works ahead.
_AHEAD = 4
_DONE = ". All done: press s to save"


class Session:
    """A command that can be refused returns the reason, as a sentence.

    `changed` is called when work in the background has news. `news` is what the last step did.
    """

    def __init__(self, job: Job, notes: bool = False, model: str = "") -> None:
        self.job, self.review, self._model = job, Review(job), model
        self.steps = Steps(self.review)
        self._last_review = last = LastReview(job.result, job.setup)
        self.last_reviewed = last.at
        # The numbers of the flags that the last review did not show, if there was one.
        self.new = {n for n, flag in self.review.flags.items() if last.at and last.is_new(flag)}
        self.changed_entries = last.changed_entries()
        chosen = Filter(frozenset()) if notes else Filter()
        self.cursor = Cursor(self.review, Listing(self.review, chosen, self.new))
        self.changed: Callable[[], None] = lambda: None
        self.adviser = Adviser(job, model, lambda: self.changed())
        self.suggestions = Suggestions(self.review, self.adviser)
        self.offered: dict[int, Suggestion] = {}
        self.editing: Editing | None = None
        self._edited: list[Editing] = []
        self.doing: list[str] = []
        self.news = ""
        # The files that are no longer as they were read.
        self.stale: list[Path] = []
        # A review goes on from the flag after its latest step.
        flag = next((step.flag for step in reversed(self.steps.done) if step.flag), None)
        self.cursor.go_to(next(self.listing.open_flags(flag), flag))

    @property
    def listing(self) -> Listing:
        return self.cursor.listing

    @property
    def flag(self) -> Finding | None:
        return self.cursor.flag

    def go_to(self, flag: Finding | None) -> None:
        self.cursor.go_to(flag)
        self.suggest()

    def suggest(self) -> None:
        """Get the suggestions for the segment at hand, and set the model on the next."""
        place = self.editing.place if self.editing else self.flag or self.cursor.unit
        self.offered = self.suggestions.numbered(place) if place else {}
        if self.adviser.is_running and self.flag:
            ahead = [self.flag, *islice(self.listing.open_flags(self.flag), _AHEAD)]
            wanted = (flag for flag in ahead if self.review.stands(flag) and flag.check == "terms")
            self.adviser.want(list(map(self.job.unit_of, wanted)))

    def allows(self, action: Action) -> bool:
        """Whether a decision could be made on the current flag."""
        has_bank = bool(self.job.setup.banks.paths) or action in ("dismiss", "confirm")
        return bool(self.flag and action in KINDS[self.flag.kind].actions and has_bank)

    def wordings(self) -> list[str]:
        """The wordings that the flags at hand have for their terms, the commonest first."""
        flags = self.cursor.scope()
        flags = [flag for flag in flags if self.review.state(flag) == "open"] or flags
        used = [f.instead for f in flags if f.instead and "accept" in KINDS[f.kind].actions]
        usual = usual_spellings(used, flags[0].languages.target) if used else {}
        return [words for words, _ in Counter(map(usual.__getitem__, used)).most_common()]

    def failures(self) -> list[str]:
        """What could not be checked, and so is missing from the review."""
        rows = (f"{f.file}, segment {f.segment}: {f.reason}." for f in self.job.sourceless)
        return [*map(str, self.job.result.unchecked), *rows]

    def warnings(self) -> list[str]:
        """What to know about the job, but for the unsaved edits that the review itself shows."""
        job, shown = self.job, self.review.unsaved_ids()
        unsaved = (
            n for store in set(job.stores) for n in reminders(job.result.paths, store, shown)
        )
        notices = [n for n in job.result.notices if n.kind not in ("unsaved", "other bank")]
        offers = (f"{offer} Press A." for offer in self.offers())
        return list(dict.fromkeys([*offers, *(notice.text for notice in [*notices, *unsaved])]))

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
        self.cursor.go_on_from(None)
        return ""

    def look_around(self) -> bool:
        """Take in other reviews' steps, note which files have changed, and tell of any news."""
        if _SAVING in self.doing or RELOADING in self.doing:
            return False
        before, self.stale = self.stale, self.job.changed_files()
        return self.review.refresh() or self.stale != before

    def filter_by(self, chosen: Filter) -> None:
        self.cursor.relist(Listing(self.review, chosen, self.new))

    def open_and_new(self) -> list[Finding]:
        flags = filter(None, map(self.review.flags.get, self.new))
        return [f for f in flags if f.is_alarm and self.review.state(f) == "open"]

    def raised_by_entries(self) -> list[tuple[EntryChange, int]]:
        """Each entry that has changed with its open alarms, and first those that have most."""
        alarms = Counter(flag.term for flag in self.review.open_alarms() if flag.check == "terms")
        return sorted(((c, alarms[c.term]) for c in self.changed_entries), key=lambda p: -p[1])

    def attempt(self, take: Callable[[], Step]) -> str:
        """Take a step, and go on to what is open next."""
        if _SAVING in self.doing or RELOADING in self.doing:
            return self._busy(_SAVING, RELOADING)
        try:
            step = take()
        except (RefusalError, InputError) as refusal:
            return sentence(str(refusal)) if isinstance(refusal, RefusalError) else str(refusal)
        self.news = step.label
        if step.changes and (more := self.steps.identical(step.changes[0].unit)):
            self.news += f". Press i to edit {len(more):,} more like it"
        self.cursor.go_on_from(step.flag)
        self._tell_if_done()
        return ""

    def _tell_if_done(self) -> None:
        cleared, total = self.listing.progress
        if cleared == total and self.review.edited and not any(self.review.open_alarms()):
            self.news = f"{self.news.removesuffix(_DONE)}{_DONE}"

    def on_scope(self, take: Callable[[list[Finding]], Step], seen: Sequence[Finding] = ()) -> str:
        """Take a step on the flag, the group, the term or the selection.

        A question is about the flags that were `seen` when it was put, wherever the cursor is now.
        """
        numbers = (flag.number for flag in seen or self.cursor.scope())
        if not (flags := list(filter(None, map(self.review.flags.get, numbers)))):
            return "This segment has no flag." if self.cursor.unit else ""
        if not (refusal := self.attempt(lambda: take(flags))):
            self.cursor.unmark()
        return refusal

    async def gathered(self, proposals: Iterable[Proposed | None]) -> list[Proposed]:
        self.doing.append("")
        try:
            found = [each async for each in between_keys(proposals) if each]
        finally:
            self.doing.remove("")
        return sorted(found, key=lambda each: each.rank)

    def take_proposed(self, proposed: Sequence[Proposed]) -> str:
        changes = [each.change for each in proposed if each.is_taken]
        if not (refusal := self.attempt(lambda: self.steps.edit_all(changes, self.flag))):
            self.cursor.unmark()
        return refusal

    def take_suggestion(self, number: int, place: Finding | Unit) -> str:
        editing, text = Editing(self.job, place), self.offered[number].text
        refusal = self.attempt(lambda: self.steps.edit(place, editing.before, text))
        if number == 0 and not refusal:
            editing.drop_draft()
        return refusal

    def start_editing(self) -> str:
        if not (unit := self.cursor.unit) or RELOADING in self.doing:
            return self._busy(RELOADING)
        if unit.passage.segment.locked:
            return sentence(LOCKED)
        self.editing = Editing(self.job, self.flag or unit)
        self._edited.append(self.editing)
        return ""

    def words_in_question(self) -> Span | None:
        """Where the translation at hand has what was searched for, or else what is flagged."""
        results, unit = self.cursor.results, self.cursor.unit
        found = results.in_target(unit) if results and unit and not results.expected else []
        return next(iter(found), self.review.target_span(self.flag) if self.flag else None)

    def text_after(self, text: str, editing: Editing) -> str:
        """Go round the draft, the suggestions and the translation as it stands."""
        texts = [*(suggestion.text for suggestion in self.offered.values()), editing.before]
        return texts[(texts.index(text) + 1) % len(texts) if text in texts else 0]

    def enter(self, text: str, editing: Editing) -> str:
        """Take the text in the editor, and close that."""
        if text != editing.unit.text:
            refusal = self.attempt(lambda: self.steps.edit(editing.place, editing.before, text))
            if refusal and editing.unit.text not in (editing.before, text):
                editing.before = editing.unit.text
                return f"{refusal} It now reads: {editing.before} Enter again to replace that."
            if refusal:
                return refusal
            editing.drop_draft()
        self.editing = None
        return ""

    def export_terms(self, path: Path) -> str:
        """Write the terms that were added to this job's banks, for their owner."""
        banks = self.job.setup.banks.paths
        terms = {term.about: term for term in self.review.added_terms()}
        try:
            written = export_added(list(terms.values()), path, [*banks, *self.job.result.paths])
        except InputError as error:
            return str(error)
        self.news = f"Wrote {count(len(terms), 'term')} to {', '.join(map(str, written))}"
        return ""

    def why_stay(self) -> str:
        return self._busy(_SAVING, _REPORTING)

    def _busy(self, *kinds: str) -> str:
        busy = [work for work in self.doing if work in kinds]
        return f"Still {busy[0]}. Try again in a moment." if busy else ""

    def close(self) -> None:
        """Note what this review has shown, so that the next can tell what is new."""
        unsaved = (f for f in self.job.findings if f.target == self.job.unit_of(f).saved_text)
        standing = filter(self.review.stands, list(self.review.flags.values()))
        self._last_review.note([*unsaved, *standing, *self.job.sourceless])

    def slowly(self, doing: str, work: Callable[[], _Result]) -> Coroutine[None, None, _Result]:
        """Work in another thread, which must change no flag. It is in `doing` from now on."""
        return self._doing(doing, lambda: asyncio.to_thread(work))

    def _doing(
        self, doing: str, work: Callable[[], Awaitable[_Result]]
    ) -> Coroutine[None, None, _Result]:
        self.doing.append(doing)

        async def run() -> _Result:
            try:
                self.changed()
                return await work()
            finally:
                self.doing.remove(doing)
                self.changed()

        return run()

    def save(self) -> Coroutine[None, None, SaveResult] | None:
        """Start to write the edits into their files, unless that is under way."""
        parts = dict.fromkeys(self.job.place(unit).part for unit in self.review.edited)
        shown = self.review.unsaved_ids()

        def work() -> SaveResult:
            stores, stale = Stores(self.job.setup.banks.decisions), self.job.changed_files()
            result = save_edits(parts, stores, lambda edit: edit.id in shown)
            self.job.take_as_read(p for part in parts for p in part.paths if p not in stale)
            saved = (
                f"Saved {count(result.saved, 'edit')}{', with a backup' if result.backups else ''}"
            )
            self.news = saved if result.saved or result.kept else "The files have every edit"
            return result

        return None if self._busy(_SAVING, RELOADING) else self.slowly(_SAVING, work)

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

        async def work() -> None:
            before, flag = set(self.review.flags), self.flag
            was_open = flag and self.review.state(flag) == "open"
            await recheck(self.review)
            if was_open and flag and self.flag and flag.number == self.flag.number:
                self.cursor.go_on_from(None)
            new = (f for number, f in self.review.flags.items() if number not in before)
            if raised := sum(
                self.listing.passes(f) and self.review.state(f) == "open" for f in new
            ):
                self.news += f". That raises {count(raised, 'flag')}"
            self.listing.update()
            self._tell_if_done()

        is_due = self.review.held is not self.review.checked_with and _CHECKING not in self.doing
        return self._doing(_CHECKING, work) if is_due else None

    def reload(self) -> Coroutine[None, None, "Session"] | None:
        """Start to read the files and the banks anew. Edits and decisions are in the stores."""

        def work() -> Session:
            job = Job(self.job.files, self.job.memories, self.job.setup.afresh(), processes=1)
            self.close()
            successor = Session(job, model=self._model)
            successor._go_on_from(self)
            return successor

        is_busy = self._busy(_SAVING, _REPORTING, RELOADING)
        return None if is_busy else self.slowly(RELOADING, work)

    def _go_on_from(self, earlier: "Session") -> None:
        """Take over an earlier reading's drafts, its filter, its place, and what was new in it."""
        for editing in earlier._edited:
            with suppress(InputError):
                editing.hand_on_draft(self.job)
        self._edited = earlier._edited
        changes, before = len(self.changed_entries), len(self.open_and_new())
        self.news = f"Reloaded: {count(before, 'new alarm')}"
        self.news += f", and {count(changes, 'changed entry', 'changed entries')}" * bool(changes)
        self.news += ". Press N to see what is new" * bool(before or changes)
        if unfit := sum(bool(u.edit and u.edit.after != u.text) for u in self.review.edited):
            self.news = (
                f"Reloaded. {count(unfit, 'edit is', 'edits are')} to be made again: press v"
            )
        was_new = set(map(_identity, earlier.open_and_new()))
        self.new.update(n for n, flag in self.review.flags.items() if _identity(flag) in was_new)
        terms = {change.term for change in self.changed_entries}
        self.changed_entries += [c for c in earlier.changed_entries if c.term not in terms]
        self.filter_by(earlier.listing.filter)
        if flag := earlier.flag:
            alike = (f for f in self.review.flags.values() if _identity(f) == _identity(flag))
            self.cursor.go_to(next(alike, self.flag))


def _identity(flag: Finding) -> tuple[str, ...]:
    return flag.file, flag.kind, flag.term, flag.source, flag.target
