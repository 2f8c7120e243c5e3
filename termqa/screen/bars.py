"""The line of progress at the top, and the keys at the bottom."""

from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from termqa.review.listing import Filter
from termqa.review.session import Session
from termqa.screen.texts import COLOURS, MUTED, RIGHT, plain

_BAR = 10
KEY_NAMES = {"enter": "Enter", "escape": "Esc", "slash": "/", "question_mark": "?"}


class Progress(Static):
    def show(self, session: Session) -> None:
        listing, unsaved = session.listing, len(session.review.edited)
        cleared, total = listing.progress
        filled = _BAR * cleared // total if total else _BAR
        chosen = listing.filter
        remarks = [
            (f"{unsaved:,} unsaved" if unsaved else "", f"bold {COLOURS['warning']}"),
            (", ".join(f"{work}…" for work in session.doing if work), "italic"),
            (f"search “{chosen.search}”" if chosen.search else "", ""),
            ("filtered" if chosen != Filter(search=chosen.search) else "", ""),
            (session.news, RIGHT),
            (f"{hidden:,} hidden by decisions" if (hidden := listing.hidden) else "", MUTED),
        ]
        self.update(
            Content.assemble(
                ("termqa ", "bold"),
                ("━" * filled, f"bold {RIGHT}"),
                ("┄" * (_BAR - filled), MUTED),
                f" {cleared:,} of {total:,} cleared",
                *(Content(" · ") + plain(text, style) for text, style in remarks if text),
            ),
            layout=False,
        )


class Keys(Static):
    """The keys, which can be clicked. Unlike Textual's footer it wraps, to show them all."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self._shown: list[tuple[str, str, str]] = []
        self.screen.bindings_updated_signal.subscribe(self, self._show)
        self._show(self.screen)

    def _show(self, screen: Screen[object]) -> None:
        bindings = (active.binding for active in screen.active_bindings.values() if active.enabled)
        shown = [
            (
                b.key,
                b.key_display or KEY_NAMES.get(b.key, b.key.replace("ctrl+", "^")),
                b.description,
            )
            for b in bindings
            if b.show
        ]
        if shown != self._shown:
            self._shown = shown
            self.refresh(layout=True)

    def render(self) -> Content:
        lines, width = [Content()], self.app.size.width
        for key, name, description in self._shown:
            markup = f"[@click=app.simulate_key({key!r})][b $text-accent]$name[/] $description[/]"
            entry = Content.from_markup(markup, name=name, description=description)
            if lines[-1] and len(lines[-1]) + 2 + len(entry) > width:
                lines.append(Content())
            lines[-1] += "  " + entry if lines[-1] else entry
        return Content("\n").join(lines)
