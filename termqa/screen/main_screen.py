"""The review screen. It shows a session, and passes each key on to it."""

import gc
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.screen import Screen

from termqa.analysis.search import Query
from termqa.findings import Finding
from termqa.jobs.saving import SaveResult
from termqa.review import proposals, results
from termqa.review.results import Results
from termqa.review.session import RELOADING, Session
from termqa.review.state import Review
from termqa.screen import forms, keys, notices, pages
from termqa.screen.bars import Keys, Message, Progress
from termqa.screen.browser import Browser, Entry, Page
from termqa.screen.dialogs import Dialog
from termqa.screen.editor import Editor
from termqa.screen.filter_dialog import FilterDialog
from termqa.screen.key_order import OrderlyApp
from termqa.screen.lists import Lists
from termqa.screen.preview import Preview
from termqa.screen.segment_pane import SegmentPane
from termqa.screen.texts import plain
from termqa_importers.errors import InputError

_Result = TypeVar("_Result")

# Seconds between looks at the files, and at what another review has recorded.
_POLL = 1.0


class MainScreen(Screen[None]):
    AUTO_FOCUS = "Lists"
    BINDINGS = keys.BINDINGS

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._trouble, self._last_query = session, "", Query("")

    def compose(self) -> ComposeResult:
        self._progress, self._message, self._keys = Progress(), Message(), Keys()
        self._lists, self._segment = Lists(self.session, self._moved), SegmentPane(self.session)
        self._warnings, self._refusal = self.session.warnings(), ""
        yield from (self._progress, self._lists, self._segment, self._message, self._keys)

    def on_mount(self) -> None:
        self._begin()
        self.set_interval(_POLL, self._poll)

    def _begin(self) -> None:
        self.session.changed = self._show_segment
        self._lists.show()
        if failures := self.session.failures():
            self._show(failures[0])
        self.call_after_refresh(self._look_for_model)

    def on_unmount(self) -> None:
        self.session.changed = lambda: None
        self.session.close()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_segment)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return RELOADING not in self.session.doing

    def _show(self, refusal: str | None = "") -> None:
        """Show what a command has changed, or why it was refused."""
        if refusal:
            self._refusal = refusal
            return self._show_bars()
        self._lists.show()
        return self._await(self.session.recheck(), lambda _: self._lists.show())

    def _moved(self) -> None:
        self._refusal = ""
        self._show_segment()

    def _show_segment(self) -> None:
        # The editor's suggestions keep their numbers.
        if not self.session.editing:
            self.session.suggest()
            self._segment.show()
        self._show_bars()

    def _show_bars(self) -> None:
        self._progress.show(self.session, len(self._warnings))
        self._message.show(self.session.news, self._refusal)
        self._keys.show(keys.applying(self.session))

    def _open(self, screen: Screen[Any] | str) -> None:
        """Open a screen, and show what it did once it closes. A text is why there is none."""
        if isinstance(screen, str):
            self._show(screen)
        else:
            self.app.push_screen(screen, self._show)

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
            if self.session.look_around():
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

    def action_judge(self, is_real: bool) -> None:
        self._show(self.session.on_scope(partial(self.session.steps.judge_all, is_real=is_real)))

    def action_mute(self, is_for_job: bool) -> None:
        if flag := self.session.flag:
            self._show(self.session.attempt(partial(self.session.steps.mute, flag, is_for_job)))

    def action_ask(self, name: str) -> None:
        """Open one of the `forms`. Some start work that has a screen of its own."""
        more = {
            "search": (self._last_query, self._search),
            "replace": (lambda *asked: self.app.call_later(self._replace, *asked),),
            "report": (self._report,),
        }
        self._open(getattr(forms, name)(self.session, *more.get(name, ())))

    def action_identical(self) -> None:
        session = self.session
        repeat = partial(session.steps.fix_identical, session.cursor.unit, session.flag)
        self._show(session.attempt(repeat))

    def action_undo(self) -> None:
        self._show(self.session.attempt(self.session.steps.undo))

    def action_redo(self) -> None:
        self._show(self.session.attempt(self.session.steps.redo))

    def action_take(self, number: int) -> None:
        session = self.session
        if number == 1 and session.cursor.is_on_several:
            self.action_fix_all()
        elif number not in session.offered:
            self._show(f"There is no suggestion {number}. Press e to edit.")
        elif place := session.flag or session.cursor.unit:
            self._show(session.take_suggestion(number, place))

    def action_edit(self, suggestion: int | None = None) -> None:
        refusal, editing = self.session.start_editing(), self.session.editing
        self._open(Editor(self.session, editing, suggestion) if editing else refusal)

    def action_fix_all(self) -> None:
        session = self.session
        fixes = proposals.fixes(session.review, session.suggestions, session.cursor.broad_scope())
        self._open(Preview(session, "Fix all", fixes))

    def _replace(self, query: Query, new: str) -> None:
        session = self.session
        changes = proposals.replacements(session.job, session.cursor.segments(), query, new)
        self._open(Preview(session, f"Replace “{query.text}” with “{new}”", changes))

    def action_next(self, step: int) -> None:
        self.session.cursor.go_on(step)
        self._lists.show()

    def action_widen(self, step: int) -> None:
        if not self.session.cursor.results:
            self.session.cursor.widen(step)
        self.set_focus(self._lists)
        self._lists.show()

    def action_mark(self) -> None:
        self.session.cursor.mark()
        self._lists.step_on()

    def action_back(self) -> None:
        cursor = self.session.cursor
        if cursor.selected:
            cursor.unmark()
        else:
            cursor.show(None)
        self.set_focus(self._lists)
        self._lists.show()

    def _search(self, query: Query, expected: tuple[str, ...] = ()) -> None:
        self._last_query = self._last_query if expected else query
        self._list(partial(results.searched, self.session.job, query, expected))

    def action_concordance(self) -> None:
        if unit := self.session.cursor.unit:
            self._list(partial(results.concordance, self.session.review, unit, self.session.flag))

    def action_unsaved(self) -> None:
        self._list(partial(results.unsaved, self.session.review))

    def _list(self, find: Callable[[], Results]) -> None:
        """Find segments and list them. The next keys are meant for those, and so wait."""
        app = self.app
        assert isinstance(app, OrderlyApp)
        finding = self.session.slowly("searching", find)

        async def show() -> None:
            try:
                self.session.cursor.show(await finding)
                self.session.news = ""
                self._show()
            finally:
                app.takes_keys.set()

        app.takes_keys.clear()
        self._await(show(), lambda _: None)

    def action_filter(self) -> None:
        self._open(FilterDialog(self.session))

    def action_help(self) -> None:
        self._open(Dialog("Keys (↑ ↓ scroll)", keys.help_text()))

    def action_warnings(self) -> None:
        self._open(notices.warnings(self.session.failures(), self._warnings))

    def action_news(self) -> None:
        self._open(notices.news(self.session, self._show))

    def action_adopt(self) -> None:
        def answered(refusal: str) -> None:
            self._warnings = self.session.warnings()
            self._show(refusal)

        self._open(notices.adoption(self.session, answered))

    def action_bank(self) -> None:
        self._browse("Term bank", pages.bank_page)

    def action_statistics(self) -> None:
        self._browse("Statistics", pages.statistics_page)

    def _browse(self, title: str, make: Callable[[Review, Finding | None], Page]) -> None:
        def closed(entry: Entry | None) -> None:
            if entry:
                self._search(Query(entry.term, "forms", "source"), entry.expected)

        def page() -> Page:
            try:
                return make(self.session.review, flag)
            except InputError as error:
                return Page(plain(str(error)), [])

        browser, flag = Browser(title), self.session.flag
        self.app.push_screen(browser, closed)
        self._await(
            self.session.slowly("", page), lambda made: browser.call_later(browser.show, made)
        )

    def action_reload(self) -> None:
        work = self.session.reload()
        self._await(work, lambda session: self.call_later(self._take_over, session))
        self._show("" if work else self.session.why_stay())

    async def _take_over(self, session: Session) -> None:
        self.workers.cancel_group(self, "model")
        self.session.changed = lambda: None
        self.session = session
        with self.app.batch_update():
            await self.recompose()
            self.set_focus(self._lists)
            self._begin()
        if gc.get_freeze_count():
            # Let the earlier reading go, and spare the keys a search through this one.
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def action_save(self, then: Callable[[], object] = lambda: None) -> None:
        """Save, and call `then` if every edit got into its file."""

        def saved(result: SaveResult) -> None:
            self._poll()
            self._warnings = list(dict.fromkeys([*result.warnings, *self._warnings]))
            self._show(next(iter(result.warnings), ""))
            if result.kept:
                self._open(notices.kept(result))
            else:
                then()

        self._await(self.session.save(), saved)

    def _report(self, path: Path) -> None:
        self.action_save(lambda: self._await(self.session.write_report(path), lambda _: None))

    def leave(self) -> None:
        if reason := self.session.why_stay():
            self._show(reason)
        elif unsaved := len(self.session.review.edited):
            self._open(
                notices.unsaved(unsaved, partial(self.action_save, self.app.exit), self.app.exit)
            )
        else:
            self.app.exit()
