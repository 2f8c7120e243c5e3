"""The suggestions for the current flag, as differences from its translation."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from termqa.review.drafts import Drafts
from termqa.review.records import Item, Unit
from termqa.review.session import Review
from termqa.screen.adviser import Adviser
from termqa.screen.texts import MUTED, compared, plain
from termqa.suggesting.fixes import Fixer

MOST = 4
_MOST_PRECEDENTS = 20_000


class SuggestionsPane(VerticalScroll):
    """`texts` are the suggestions that show, by number. The reviewer's own draft is 0."""

    BORDER_TITLE = "Suggestions"

    def __init__(self, review: Review, adviser: Adviser) -> None:
        super().__init__()
        self._review, self._adviser, self._drafts = review, adviser, Drafts(review.ledger)
        self._fixer = cache(self._new_fixer)
        self._lines = Static()
        self.texts: dict[int, str] = {}

    def compose(self) -> ComposeResult:
        yield self._lines

    def _new_fixer(self, tag: str) -> Fixer:
        job = self._review.job
        units = job.units[:_MOST_PRECEDENTS]
        return Fixer(tag, [u.text for u in units if job.place(u).languages.target == tag])

    def show(self, item: Item | None) -> None:
        labels: dict[str, str] = {}
        for label, text in self._suggestions(item) if item else ():
            if item and text and text != item.unit.text and len(labels) < MOST:
                labels.setdefault(text, label)
        offered = dict(enumerate(labels.items(), 1))
        if item and (own := self._own_text(item.unit)):
            offered = {0: (own, "Your draft"), **offered}
        self.texts = {number: text for number, (text, _) in offered.items()}
        is_low = "-wide" not in self.screen.classes
        lines = [
            Content.from_markup(f"[@click=screen.take({n})][b reverse] {n} [/] [b]{label}[/][/] ")
            + compared(item.unit.text if item else "", text, 25 if is_low else 200)
            for n, (text, label) in offered.items()
        ]
        if item and (remark := self._remark(item)):
            lines.append(plain(remark, MUTED))
        self._lines.update(Content("\n" if is_low else "\n\n").join(lines))

    def _own_text(self, unit: Unit) -> str:
        """What was typed and not entered, or an edit of what the file had earlier."""
        text = self._drafts.of(unit) or (unit.edit.after if unit.edit else "")
        return text if text != unit.text else ""

    def _suggestions(self, item: Item) -> Iterator[tuple[str, str | None]]:
        """Those that need no model come first, so that no number changes under the reviewer."""
        unit = item.unit
        if self._review.state(item) in ("open", "confirmed"):
            segment = replace(unit.passage.segment, target=unit.text)
            fixer, checker = self._fixer(item.term[1].target), self._review.checkers[unit.place]
            yield from (("Fix", text) for text in fixer.fixes(segment, item.finding.term, checker))
        if item.stands and (offer := self._adviser.offer(unit)):
            yield from (("Repair", offer.repair), ("New", offer.retranslation))

    def _remark(self, item: Item) -> str:
        if not item.stands:
            return ""
        if not (offer := self._adviser.offer(item.unit)):
            return self._adviser.status
        reasons = [("repair", offer.repair_reason), ("new translation", offer.retranslation_reason)]
        return " ".join(f"No {name}: {reason}." for name, reason in reasons if reason)
