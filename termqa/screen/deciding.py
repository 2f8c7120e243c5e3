"""The keys that decide on a flag, edit its segment, and undo."""

import re
from collections.abc import Callable
from functools import partial

from termqa.review.listing import Filter
from termqa.review.records import Item, Step
from termqa.review.session import Review
from termqa.review.steps import RefusedError, Steps, fault_in
from termqa.screen.dialogs import Prompt
from termqa.screen.texts import RIGHT, marked, plain
from termqa.screen.workbench import Workbench
from termqa_importers.errors import InputError

SAVING = "saving"
_NAME_BEFORE = re.compile(r"(?:[A-ZÀ-Þ][\w’'-]* (?:(?:of|for|on|and|the|de|du|des) ){0,2})*$")
_NAME_AFTER = re.compile(r"(?:(?: (?:of|for|on|and|the|de|du|des)){0,2} [A-ZÀ-Þ][\w’'-]*)*")


class Deciding(Workbench):
    def __init__(self, review: Review, chosen: Filter, model: str) -> None:
        super().__init__(review, chosen, model)
        self.steps = Steps(review)

    def attempt(self, take: Callable[[], Step], label: str = "{}") -> str:
        """Take a step and go on to the next open flag. Returns why it was refused, or ""."""
        if SAVING in self.doing:
            return "The files are being saved. Try again in a moment."
        try:
            step = take()
        except (RefusedError, InputError) as refusal:
            return str(refusal)
        self.news = label.format(step.label)
        if step.changes and label == "{}" and (more := self.steps.identical(step.item)):
            self.news = f"i fixes {len(more):,} more like it"
        self.lists.listing.update()
        cleared, total = self.lists.listing.progress
        if cleared == total and self.review.edited and not any(self.review.open_alarms()):
            self.news = "All done. Press s to save"
        item = step.item or self.item
        if item and self.review.state(item) != "open":
            item = next(self.lists.listing.open_items(item), item)
        self.show(item)
        return ""

    def _on_item(self, take: Callable[[Item], Step]) -> None:
        if self.item and (refusal := self.attempt(partial(take, self.item))):
            self.warn(refusal)

    def _ask(self, title: str, text: str, value: str, take: Callable[[Item, str], Step]) -> None:
        if item := self.item:
            source = marked(item.unit.source, [item.finding.source_span], RIGHT, 100)[:300]
            question = source + "\n" + plain(item.unit.text[:300]) + "\n\n" + plain(text, "bold")
            prompt = Prompt(
                title, question, value, lambda own: self.attempt(lambda: take(item, own))
            )
            self.app.push_screen(prompt)

    def action_dismiss_flag(self) -> None:
        self._on_item(lambda item: self.steps.judge(item, is_real=False))

    def action_dismiss_with_reason(self) -> None:
        question = "Why is this no error?"
        self._ask("Dismiss", question, "", lambda item, why: self.steps.judge(item, False, why))

    def action_confirm(self) -> None:
        self._on_item(lambda item: self.steps.judge(item, is_real=True))

    def action_mute(self) -> None:
        self._on_item(self.steps.mute)

    def action_accept(self) -> None:
        if item := self.item:
            question = f"These words, in any form, are right for “{item.finding.term}” everywhere:"
            self._ask("Accept a rendering", question, item.instead, self.steps.accept)

    def action_exempt(self) -> None:
        if item := self.item:
            question = "No term is asked for inside this name from the source:"
            self._ask("Except a longer name", question, _name_around(item), self.steps.exempt)

    def action_identical(self) -> None:
        self._on_item(self.steps.fix_identical)

    def action_undo(self) -> None:
        if refusal := self.attempt(self.steps.undo, "Undone: {}"):
            self.warn(refusal)

    def action_redo(self) -> None:
        if refusal := self.attempt(self.steps.redo, "Redone: {}"):
            self.warn(refusal)

    def action_take(self, number: int) -> None:
        if number not in self.suggestions.texts:
            self.warn(f"There is no suggestion {number}. Press e to edit.")
        elif self.segment.editor.item:
            self._edit(self.suggestions.texts[number])
        elif item := self.item:
            text, before = self.suggestions.texts[number], item.unit.text
            if refusal := self.attempt(lambda: self.steps.edit(item, before, text)):
                return self.warn(refusal)
            if number == 0:
                self.segment.editor.drafts.drop(item.unit, before)
        return None

    def action_edit(self) -> None:
        """A draft comes first, so that no new typing takes its place unseen."""
        if item := self.item:
            self._edit(self.segment.editor.drafts.of(item.unit) or item.unit.text)

    def action_edit_from(self) -> None:
        offered = (text for number, text in self.suggestions.texts.items() if number)
        text = next(offered, "")
        self.action_edit()
        if text and self.segment.editor.item:
            self._edit(text)

    def action_edit_from_next(self) -> None:
        """Round the suggestions, the draft and the translation as it stands."""
        editor = self.segment.editor
        texts = [*self.suggestions.texts.values(), editor.before]
        following = texts.index(editor.text) + 1 if editor.text in texts else 0
        self._edit(texts[following % len(texts)])

    def _edit(self, text: str) -> None:
        item, editor = self.item, self.segment.editor
        if item and item.unit.passage.segment.locked:
            self.warn(fault_in(item.unit, text))
        elif editor.item:
            editor.replace_all(text)
        elif item:
            editor.open(item, text)
            self.lists.disabled = True
            self.segment.show(item)

    def action_enter_edit(self) -> None:
        editor = self.segment.editor
        item, before, text = editor.item, editor.before, editor.text
        if not item or text == item.unit.text:
            return self.action_leave_editor()
        editor.item = None
        refusal = self.attempt(lambda: self.steps.edit(item, before, text))
        editor.item = item
        if not refusal:
            return self.action_leave_editor(is_entered=True)
        if item.unit.text not in (before, text):
            refusal += f" It now reads: {item.unit.text} Enter again to replace that."
            editor.before = item.unit.text
        return self.warn(refusal)

    def action_leave_editor(self, is_entered: bool = False) -> None:
        self.segment.editor.close(is_entered)
        self.lists.disabled = False
        self.set_focus(self.lists.flags)
        self.show_segment()


def _name_around(item: Item) -> str:
    """The term, with the capitalised words on either side of it."""
    source, (start, end) = item.unit.source, item.finding.source_span or (0, 0)
    before = _NAME_BEFORE.search(source, max(0, start - 100), start)
    after = _NAME_AFTER.match(source, end)
    name = source[before.start() if before else start : after.end() if after else end]
    return name.removeprefix("The ")
