"""The review screen. It shows a session, and passes each key on to it."""

from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from termqa.checks.terms.names import name_around
from termqa.decisions.adopting import UNASSIGNED
from termqa.findings import Finding
from termqa.jobs.saving import SaveResult
from termqa.messages import count
from termqa.review.history import Step
from termqa.review.listing import Filter
from termqa.review.session import Session
from termqa.review.state import Review
from termqa.screen import keys, pages
from termqa.screen.bars import Keys, Progress
from termqa.screen.browser import Browser, Page
from termqa.screen.dialogs import Dialog, Prompt
from termqa.screen.editor import Editor
from termqa.screen.filter_dialog import FilterDialog
from termqa.screen.lists import Lists
from termqa.screen.segment_pane import SegmentPane
from termqa.screen.suggestions_pane import SuggestionsPane
from termqa.screen.texts import RIGHT, marked, plain
from termqa_importers.errors import InputError

_Result = TypeVar("_Result")

# Seconds between looks at what another review has recorded.
_POLL = 1.0
_WHILE_EDITING = ("take", "focus_next", "focus_previous")
_KEPT = (
    "They are kept. Put that right, and save again. If a file has changed, start the review anew."
)


class MainScreen(Screen[None]):
    AUTO_FOCUS = "#flags"
    BINDINGS = keys.BINDINGS
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._steps = session, session.steps
        self.editor = Editor(session, self._after_editing)
        self._lists, self._segment = (
            Lists(session, self._show_flag),
            SegmentPane(session, self.editor),
        )
        self._suggestions, self._progress = SuggestionsPane(session), Progress()
        self._trouble = ""

    def compose(self) -> ComposeResult:
        yield self._progress
        yield self._lists
        yield Container(self._segment, self._suggestions, id="panes")
        yield Keys()

    def on_mount(self) -> None:
        self.session.changed = self._show_news
        self._lists.show()
        self._warn(self.session.warnings())
        self.set_interval(_POLL, self._poll)
        self.call_after_refresh(self._look_for_model)

    def _warn(self, warnings: list[str]) -> None:
        for message in warnings[:3]:
            self.notify(plain(message).plain, severity="warning", markup=False, timeout=10)

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_flag)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.session.editing or action in _WHILE_EDITING

    def _show(self, refusal: str = "") -> None:
        """Show what a command has changed, or why it was refused."""
        if refusal:
            return self.notify(plain(refusal).plain, severity="error", markup=False, timeout=8)
        self._lists.show()
        return self._await(self.session.recheck(), lambda _: self._lists.show())

    def _show_flag(self) -> None:
        self._segment.show()
        self._suggestions.show()
        self._progress.show(self.session)

    def _show_news(self) -> None:
        self.session.go_to(self.session.flag)
        self._suggestions.show()
        self._progress.show(self.session)

    def _await(
        self, work: Coroutine[None, None, _Result] | None, then: Callable[[_Result], object]
    ) -> None:
        async def finish(work: Coroutine[None, None, _Result]) -> None:
            try:
                then(await work)
            except InputError as error:
                self._show(str(error))

        if work:
            self.run_worker(finish(work))

    def _poll(self) -> None:
        try:
            if self.session.review.refresh():
                self._show()
            self._trouble = ""
        except InputError as error:
            if str(error) != self._trouble:
                self._show(str(error))
            self._trouble = str(error)

    def _look_for_model(self) -> None:
        looking = self.session.slowly("", self.session.adviser.is_ready)
        self._await(looking, lambda is_ready: self.action_get_model() if is_ready else None)

    def action_get_model(self) -> None:
        adviser = self.session.adviser
        if adviser.may_start and not adviser.is_running:
            self.run_worker(adviser.run(), group="model", exclusive=True)
        elif not adviser.is_running:
            self._show(adviser.status)

    def _decide(self, take: Callable[[Finding], Step]) -> None:
        if flag := self.session.flag:
            self._show(self.session.attempt(partial(take, flag)))

    def _ask(
        self, title: str, question: str, value: str, take: Callable[[Finding, str], Step]
    ) -> None:
        def answer(flag: Finding, text: str) -> str:
            refusal = self.session.attempt(partial(take, flag, text))
            self._show()
            return refusal

        if flag := self.session.flag:
            source = marked(flag.source, [flag.source_span], RIGHT, 100)[:300]
            target = plain(self.session.job.unit_of(flag).text[:300])
            text = source + "\n" + target + "\n\n" + plain(question, "bold")
            self.app.push_screen(Prompt(title, text, value, partial(answer, flag)))

    def action_judge(self, is_real: bool) -> None:
        self._decide(partial(self._steps.judge, is_real=is_real))

    def action_dismiss_with_reason(self) -> None:
        question = "Why is this no error?"
        self._ask("Dismiss", question, "", lambda flag, why: self._steps.judge(flag, False, why))

    def action_mute(self) -> None:
        self._decide(self._steps.mute)

    def action_accept(self) -> None:
        if flag := self.session.flag:
            question = f"These words, in any form, are right for “{flag.term}” everywhere:"
            self._ask("Accept a rendering", question, flag.instead or "", self._steps.accept)

    def action_exempt(self) -> None:
        if flag := self.session.flag:
            matcher = self.session.job.checkers[flag.document].source
            name, _ = name_around(flag.source_span or (0, 0), flag.source, matcher)
            question = "No term is asked for inside this name from the source:"
            self._ask("Except a longer name", question, name, self._steps.exempt)

    def action_adopt(self) -> None:
        if not (offer := next(iter(self.session.offers()), None)):
            return self._show("No other bank has decisions that fit this job's.")
        answers = [("y", "Adopt them", lambda: self._show(self.session.answer(offer, True)))]
        if offer.origin != UNASSIGNED:
            answers += [("n", "Never", lambda: self._show(self.session.answer(offer, False)))]
        lines = [f"{offer} Adopt them only if they are this client's.", ""]
        lines += [str(decision) for _, decision, _ in offer.decisions[:200]]
        text = Content("\n").join(map(plain, lines))
        self.app.push_screen(Dialog("Decisions of another bank", text, answers, "Later"))
        return None

    def action_identical(self) -> None:
        self._decide(self._steps.fix_identical)

    def action_undo(self) -> None:
        self._show(self.session.attempt(self._steps.undo))

    def action_redo(self) -> None:
        self._show(self.session.attempt(self._steps.redo))

    def action_take(self, number: int) -> None:
        session = self.session
        if number not in session.offered:
            self._show(f"There is no suggestion {number}. Press e to edit.")
        elif session.editing:
            self.editor.replace_all(session.offered[number].text)
        elif session.flag:
            self._show(session.take_suggestion(number, session.flag))

    def action_edit(self, suggestion: int | None = None) -> None:
        session = self.session
        if session.flag and (refusal := session.start_editing(session.flag)):
            self._show(refusal)
        elif session.editing:
            self.editor.open(session.editing)
            self._lists.disabled = True
            self._segment.show()
            if suggestion in session.offered:
                self.action_take(suggestion)

    def _after_editing(self, refusal: str) -> None:
        if not refusal:
            self._lists.disabled = False
            self.set_focus(self._lists.flags)
        self._show(refusal)

    def action_next(self, step: int) -> None:
        self.session.go_on(step)
        self._lists.show()

    def action_search(self) -> None:
        question = plain("A term, a segment's number, or words on either side:")
        search = self.session.listing.filter.search
        self.app.push_screen(Prompt("Search", question, search, self._search))

    def _search(self, text: str) -> str:
        self._filter_by(replace(self.session.listing.filter, search=text))
        return ""

    def action_end_search(self) -> None:
        if self.session.listing.filter.search:
            self._search("")

    def action_filter(self) -> None:
        chosen = self.session.listing.filter
        self.app.push_screen(FilterDialog(self.session.review, chosen, self._filter_by))

    def _filter_by(self, chosen: Filter) -> None:
        self.session.filter_by(chosen)
        self._lists.terms.cursor = 0
        self._lists.show()

    def action_help(self) -> None:
        self.app.push_screen(Dialog("Keys (↑ ↓ scroll)", keys.help_text()))

    def action_concordance(self) -> None:
        if flag := self.session.flag:
            self._browse("Concordance", lambda review, _: pages.concordance_page(review, flag))

    def action_bank(self) -> None:
        self._browse("Term bank", pages.bank_page)

    def action_statistics(self) -> None:
        self._browse("Statistics", pages.statistics_page)

    def _browse(self, title: str, make: Callable[[Review, Finding | None], Page]) -> None:
        browser = Browser(title)
        self.app.push_screen(browser)
        making = self.session.slowly("", partial(make, self.session.review, self.session.flag))
        self._await(making, lambda page: browser.call_later(browser.show, page))

    def action_save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save, and call `then` if every edit got into its file."""

        def saved(result: SaveResult) -> object:
            self._poll()
            self._warn(result.warnings)
            if not result.kept:
                return then()
            lines = [f"{Path(e.file).name}, segment {e.segment}: {e.reason}." for e in result.kept]
            text = Content("\n").join(map(plain, [*lines[:50], "", _KEPT]))
            return self.app.push_screen(
                Dialog(f"{count(len(lines), 'edit')} could not be saved", text)
            )

        self._await(self.session.save(), saved)

    def action_report(self) -> None:
        def write(name: str) -> str:
            if not name.lower().endswith(".xlsx"):
                return "End its name in .xlsx."
            path = Path(name).expanduser()
            self.action_save(lambda: self._await(self.session.write_report(path), lambda _: None))
            return ""

        question = "Write the Excel report to:"
        if unsaved := len(self.session.review.edited):
            question = f"{count(unsaved, 'unsaved edit')} will be saved first. {question}"
        default = self.session.job.result.places[0].path.with_name("report.xlsx")
        self.app.push_screen(Prompt("Report", plain(question), str(default), write))

    def leave(self) -> None:
        if reason := self.session.why_stay():
            self._show(reason)
        elif unsaved := len(self.session.review.edited):
            text = (
                f"{count(unsaved, 'edit is', 'edits are')} not in the files yet. "
                "Without saving, the next review or “termqa save” will still have them."
            )
            answers = [
                ("s", "Save and quit", lambda: self.action_save(self.app.exit)),
                ("q", "Quit", self.app.exit),
            ]
            self.app.push_screen(Dialog("Unsaved edits", plain(text), answers, "Stay"))
        else:
            self.app.exit()
