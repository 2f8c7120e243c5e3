"""What the review has to tell, each in a dialog of its own."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import replace
from textual.content import Content

from termqa.decisions.adopting import UNASSIGNED
from termqa.jobs.saving import SaveResult
from termqa.messages import count
from termqa.review.session import Session
from termqa.screen.dialogs import Dialog
from termqa.screen.texts import COLOURS, plain

_MOST_LINES = 200
_KEPT = "They are kept. Put that right, and save again. If a file has changed, press L to reload."

# Shows the review as it now is, with a refusal if there is one.
Show = Callable[[str], None]


def _lines(lines: Iterable[str]) -> Content:
    shown = list(lines)
    more = [f"… and {len(shown) - _MOST_LINES:,} more"] if shown[_MOST_LINES:] else []
    return Content("\n").join(map(plain, shown[:_MOST_LINES] + more))


def warnings(failures: list[str], others: list[str]) -> Dialog | str:
    lines = [plain(f"✖ {text}", COLOURS["error"]) for text in failures[:_MOST_LINES]]
    lines += [plain(f"▲ {text}") for text in others[:_MOST_LINES]]
    return Dialog("Warnings", Content("\n\n").join(lines)) if lines else "There are no warnings."


def news(session: Session, show: Show) -> Dialog | str:
    if not session.last_reviewed:
        return "This is the job's first review, so everything is new."
    alarms, entries = session.open_and_new(), session.raised_by_entries()
    lines = [
        f"Since the review of {session.last_reviewed[:10]}: {count(len(session.new), 'new flag')}, "
        f"with {count(len(alarms), 'open alarm')}.",
        "",
        f"Entries of the bank that have changed: {len(entries):,}",
        *(f"  {change} · {count(raised, 'open alarm')}" for change, raised in entries),
    ]

    def choose() -> None:
        ages = frozenset(() if is_filtered else ["old"])
        session.cursor.show(None)
        session.filter_by(replace(session.listing.filter, ages=ages))
        show("")

    is_filtered = bool(session.listing.filter.ages)
    answers = [("n", "Show all flags" if is_filtered else "Show only the new flags", choose)]
    return Dialog("What is new", _lines(lines), answers if session.new or is_filtered else ())


def adoption(session: Session, show: Show) -> Dialog | str:
    if not (offer := next(iter(session.offers()), None)):
        return "No other bank has decisions that fit this job's."
    answers = [("y", "Adopt them", lambda: show(session.answer(offer, True)))]
    if offer.origin != UNASSIGNED:
        answers += [("n", "Never", lambda: show(session.answer(offer, False)))]
    lines = [f"{offer} Adopt them only if they are this client's.", ""]
    lines += [str(decision) for _, decision, _ in offer.decisions]
    return Dialog("Decisions of another bank", _lines(lines), answers, "Later")


def kept(result: SaveResult) -> Dialog:
    lines = [f"{Path(e.file).name}, segment {e.segment}: {e.reason}." for e in result.kept]
    return Dialog(f"{count(len(lines), 'edit')} could not be saved", _lines([_KEPT, "", *lines]))


def unsaved(edits: int, save: Callable[[], None], leave: Callable[[], None]) -> Dialog:
    text = (
        f"{count(edits, 'edit is', 'edits are')} not in the files yet. "
        "Without saving, the next review or “termqa save” will still have them."
    )
    answers = [("s", "Save and quit", save), ("q", "Quit", leave)]
    return Dialog("Unsaved edits", plain(text), answers, "Stay")
