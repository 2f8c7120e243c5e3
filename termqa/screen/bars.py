"""The line of progress at the top, and the message and the keys at the bottom."""

from collections.abc import Sequence

from textual.content import Content
from textual.widgets import Static

from termqa.messages import and_more, count
from termqa.review.listing import Filter
from termqa.review.session import Session
from termqa.screen.texts import COLOURS, MUTED, RIGHT, clicking, plain

_BAR = 10
_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "slash": "/",
    "plus": "+",
    "question_mark": "?",
    "exclamation_mark": "!",
    "left": "←",
    "right": "→",
}


def key_name(key: str) -> str:
    return f"Ctrl+{key[5:].upper()}" if key.startswith("ctrl+") else _KEY_NAMES.get(key, key)


def pressing(key: str, content: Content) -> Content:
    """Make a click on something do what a key does."""
    return clicking(f"app.simulate_key({key!r})", content) if key else content


class Progress(Static):
    ALLOW_SELECT = False

    def show(self, session: Session, warnings: int) -> None:
        listing, unsaved, stale = session.listing, len(session.review.edited), session.stale
        cleared, total = listing.progress
        filled = _BAR * cleared // total if total else _BAR
        failures, alert = len(session.failures()), f"bold {COLOURS['warning']}"
        changed = stale and f"{stale[0].name}{and_more(len(stale))} changed: L reloads"
        is_news = session.new or session.changed_entries
        remarks = [
            (changed, alert, "L"),
            (
                failures and f"{failures:,} not checked (!)",
                f"bold {COLOURS['error']}",
                "exclamation_mark",
            ),
            (unsaved and f"{unsaved:,} unsaved", alert, "v"),
            (", ".join(f"{work}…" for work in session.doing if work), "italic", ""),
            (is_news and "what is new (N)", "", "N"),
            (
                warnings and f"{count(warnings, 'warning')} (!)",
                COLOURS["warning"],
                "exclamation_mark",
            ),
            (listing.filter != Filter() and "filtered", "", "f"),
            ((hidden := listing.hidden) and f"{hidden:,} hidden by decisions", MUTED, "f"),
        ]
        self.update(
            Content.assemble(
                ("━" * filled, f"bold {RIGHT}"),
                ("┄" * (_BAR - filled), MUTED),
                f" {cleared:,} of {total:,} cleared",
                *(
                    " · " + pressing(key, plain(str(text), style))
                    for text, style, key in remarks
                    if text
                ),
            ),
            layout=False,
        )


class Message(Static):
    """What the last key did, or why it was refused. It covers nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._said = "", ""

    def show(self, news: str, refusal: str = "") -> None:
        if (news, refusal) != self._said:
            shown = plain(f"✖ {refusal}", f"bold {COLOURS['error']}") if refusal else None
            # Only a refusal may take more than one line.
            is_long = bool(refusal or self._said[1])
            self._said = news, refusal
            line = plain(news, RIGHT).truncate(self.app.size.width - 2, ellipsis=True)
            self.update(shown or line, layout=is_long)


class Keys(Static):
    """One line of keys, which can be clicked: as many as fit, and always the last."""

    ALLOW_SELECT = False

    def __init__(self, keys: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        self._keys = keys

    def show(self, keys: Sequence[tuple[str, str]]) -> None:
        if keys != self._keys:
            self._keys = keys
            self.refresh()

    def render(self) -> Content:
        entries = [
            pressing(key, Content.assemble((key_name(key), "bold $text-accent"), f" {label}"))
            for key, label in self._keys
        ]
        while entries[1:] and sum(len(entry) + 2 for entry in entries) > self.size.width + 2:
            del entries[-2]
        return Content("  ").join(entries)
