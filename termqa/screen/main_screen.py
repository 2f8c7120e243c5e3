"""The review screen: the keys that look around, save, export and quit."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from textual.content import Content

from termqa.decisions.edits import NOT_SAVED
from termqa.messages import count
from termqa.review import background
from termqa.review.job import Job
from termqa.review.records import Item
from termqa.screen import keys, pages
from termqa.screen.browser import Browser, Page
from termqa.screen.deciding import SAVING, Deciding
from termqa.screen.dialogs import Dialog, Prompt
from termqa.screen.filter_dialog import FilterDialog
from termqa.screen.texts import plain

_WHILE_EDITING = (
    "enter_edit",
    "leave_editor",
    "edit_from_next",
    "take",
    "focus_next",
    "focus_previous",
)

_REPORTING = "writing the report"
_KEPT = (
    "They are kept. Put that right, and save again. If a file has changed, start the review anew."
)


class MainScreen(Deciding):
    BINDINGS = keys.BINDINGS

    def on_mount(self) -> None:
        """A review goes on from the flag after its latest step."""
        last = next((step.item for step in reversed(self.steps.done) if step.item), None)
        self.begin(next(self.lists.listing.open_items(last), last))
        result = self.review.job.result
        messages = [*map(str, result.unchecked), *result.warnings]
        # The review itself shows the unsaved edits, and saves them.
        messages = [own for own in messages if NOT_SAVED not in own]
        for message in messages[:3]:
            self.notify(plain(message).plain, severity="warning", markup=False, timeout=10)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action in _WHILE_EDITING if self.segment.editor.item else action != "edit_from_next"

    def action_next(self, step: int) -> None:
        self.lists.show(next(self.lists.listing.open_items(self.item, step), self.item))

    def action_search(self) -> None:
        question = plain("A term, a segment's number, or words on either side:")
        self.app.push_screen(
            Prompt("Search", question, self.lists.listing.filter.search, self._search)
        )

    def _search(self, text: str) -> str:
        self.lists.filter_by(replace(self.lists.listing.filter, search=text))
        return ""

    def action_end_search(self) -> None:
        if self.lists.listing.filter.search:
            self._search("")

    def action_filter(self) -> None:
        chosen = self.lists.listing.filter
        self.app.push_screen(FilterDialog(self.review, chosen, self.lists.filter_by))

    def action_help(self) -> None:
        self.app.push_screen(Dialog("Keys (↑ ↓ scroll)", keys.help_text()))

    def action_concordance(self) -> None:
        if item := self.item:
            self._browse("Concordance", lambda job, _: pages.concordance_page(job, item))

    def action_bank(self) -> None:
        self._browse("Term bank", pages.bank_page)

    def action_statistics(self) -> None:
        self._browse("Statistics", pages.statistics_page)

    def _browse(self, title: str, make: Callable[[Job, Item | None], Page]) -> None:
        browser, item = Browser(title), self.item
        opened = self.app.push_screen(browser)

        async def fill() -> None:
            page = await self.slowly("", lambda: make(self.review.job, item))
            await opened
            if browser.is_attached:
                browser.show(page or Page(Content(), ()))

        self.run_worker(fill())

    def action_save(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called if every edit got into its file."""
        if SAVING not in self.doing:
            self.doing.append(SAVING)
            self.run_worker(self._save(then))

    async def _save(self, then: Callable[[], object]) -> None:
        result = await self.slowly("", lambda: background.save(self.review))
        self.doing.remove(SAVING)
        if result:
            backup = ", with a backup" if result.backups else ""
            saved = f"Saved {count(result.saved, 'edit')}{backup}"
            self.news = saved if result.saved or result.kept else "The files have every edit"
        self.poll()
        self.show_progress()
        if result and result.kept:
            lines = [
                f"{Path(own.file).name}, segment {own.segment}: {own.reason}."
                for own in result.kept
            ]
            lines = [*lines[:50], "", _KEPT]
            title = f"{count(len(result.kept), 'edit')} could not be saved"
            self.app.push_screen(Dialog(title, Content("\n").join(map(plain, lines))))
        elif result:
            then()

    def action_report(self) -> None:
        question = "Write the Excel report to:"
        if unsaved := len(self.review.edited):
            question = f"{count(unsaved, 'unsaved edit')} will be saved first. {question}"
        default = self.review.job.result.places[0].path.with_name("report.xlsx")
        self.app.push_screen(Prompt("Report", plain(question), str(default), self._report))

    def _report(self, name: str) -> str:
        async def write() -> None:
            path = Path(name).expanduser()
            if await self.slowly(_REPORTING, lambda: background.report(self.review, path)):
                self.news = f"Wrote {path}"
                self.show_progress()

        if not name.lower().endswith(".xlsx"):
            return "End its name in .xlsx."
        self.action_save(lambda: self.run_worker(write()))
        return ""

    def leave(self) -> None:
        if busy := [own for own in self.doing if own in (SAVING, _REPORTING)]:
            return self.warn(f"Still {busy[0]}. Try again in a moment.")
        if not (unsaved := len(self.review.edited)):
            return self.app.exit()
        text = (
            f"{count(unsaved, 'edit')} {'is' if unsaved == 1 else 'are'} not in the files yet. "
            "Without saving, the next review or “termqa save” will still have them."
        )
        answers = [
            ("s", "Save and quit", lambda: self.action_save(self.app.exit)),
            ("q", "Quit", self.app.exit),
        ]
        self.app.push_screen(Dialog("Unsaved edits", plain(text), answers, "Stay"))
        return None
