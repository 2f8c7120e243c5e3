"""The suggestions for the current flag, as differences from its translation."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from termqa.review.session import Session
from termqa.screen.texts import MUTED, compared, plain


class SuggestionsPane(VerticalScroll):
    BORDER_TITLE = "Suggestions"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._lines = session, Static()

    def compose(self) -> ComposeResult:
        yield self._lines

    def show(self) -> None:
        session, flag = self._session, self._session.flag
        is_low, text = (
            "-wide" not in self.screen.classes,
            session.job.unit_of(flag).text if flag else "",
        )
        lines = [
            Content.from_markup(f"[@click=screen.take({n})][b reverse] {n} [/] [b]{s.label}[/][/] ")
            + compared(text, s.text, 25 if is_low else 200)
            for n, s in session.offered.items()
        ]
        if flag and (remark := session.suggestions.remark(flag)):
            lines.append(plain(remark, MUTED))
        self._lines.update(Content("\n" if is_low else "\n\n").join(lines))
