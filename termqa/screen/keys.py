"""The keys of the review, and their help."""

from textual.binding import Binding, BindingType
from textual.content import Content

from termqa.review.suggestions import MOST
from termqa.screen.bars import KEY_NAMES

# Each is a key, its action, its name in the footer and what the help says.
_KEYS = [
    ("e", "edit", "Edit", "Edit the translation. Enter does too."),
    ("1", "take(1)", "Take", "Take the suggestion with that number. 0 is your own draft."),
    ("E", "edit(1)", "Edit it", "Edit from the first suggestion. There, Ctrl+O opens the next."),
    ("d", "judge(False)", "Dismiss", "This is no error. Press again to reopen it."),
    ("D", "dismiss_with_reason", "…why", "Dismiss, and say why."),
    ("c", "judge(True)", "Confirm", "This is an error, for someone else to fix."),
    ("a", "accept", "Accept", "These words are right for the term, in every job."),
    ("x", "exempt", "Except", "The term is part of a longer name, which is left alone."),
    ("m", "mute", "Mute", "Never flag this term. Press again to unmute."),
    ("i", "identical", "Identical", "Give your fix to all segments that read the same."),
    ("u", "undo", "Undo", "Undo, also after a save or a restart."),
    ("r", "redo", "Redo", "Redo."),
    ("n", "next(1)", "Next", "The next open flag. p is the one before."),
    ("slash", "search", "Search", "Search the flags. Escape ends the search."),
    ("f", "filter", "Filter", "Filter by severity, state, kind and file. Notes are here."),
    ("k", "concordance", "Concordance", "Every segment that has the term."),
    ("b", "bank", "Bank", "The term bank, as it is understood."),
    ("t", "statistics", "Stats", "Frequency and consistency."),
    ("s", "save", "Save", "Write the edits into the files, with a backup."),
    ("w", "report", "Report", "Write the Excel report."),
    ("question_mark", "help", "Help", "This help. Ctrl+P has more themes."),
    ("q", "app.quit", "Quit", "Quit. All that you did is kept."),
]
_UNLISTED = [
    ("A", "adopt", "", "Adopt the decisions that were made for a bank with another name."),
    ("g", "get_model", "", "Get the model for suggestions."),
    ("l", "app.toggle_dark", "", "Light or dark."),
]

BINDINGS: list[BindingType] = [
    *(Binding(key, action, name, tooltip=text) for key, action, name, text in _KEYS),
    *(Binding(key, action, show=False) for key, action, *_ in _UNLISTED),
    *(Binding(str(number), f"take({number})", show=False) for number in (0, *range(2, MOST + 1))),
    Binding("enter", "edit", show=False),
    Binding("p", "next(-1)", show=False),
    Binding("ctrl+z", "undo", show=False),
    Binding("ctrl+s", "save", show=False),
    Binding("escape", "end_search", show=False),
    Binding("left", "app.focus('terms')", show=False),
    Binding("right", "app.focus('flags')", show=False),
]


def help_text() -> Content:
    rows = [("↑ ↓", "Move. ← and → change between terms and flags, and Tab reaches the panes.")]
    rows += [(KEY_NAMES.get(key, key), text) for key, _, _, text in _KEYS + _UNLISTED]
    lines = (Content.assemble((f"{key:<4}", "bold $text-accent"), text) for key, text in rows)
    return Content("\n").join(lines)
