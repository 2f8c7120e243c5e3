"""The commands of the review: their keys, their help, and which of them apply just now."""

from itertools import chain
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from termqa.review.session import Session
from termqa.review.suggestions import MOST
from termqa.screen.bars import key_name
from termqa.screen.texts import MUTED


class Command(NamedTuple):
    key: str
    action: str
    name: str
    help: str


# fmt: off
_SECTIONS = {
    "Decide on a flag, a group, a term or the selection": [
        Command("d", "judge(False)", "Dismiss", "It is no error. Press again to reopen it."),
        Command("D", "ask('dismiss')", "Dismiss, and say why", "The report gives the reason."),
        Command("c", "judge(True)", "Real error", "It is left for someone else to correct."),
        Command("Q", "ask('query')", "Query", "Ask what only the client can answer."),
        Command("a", "ask('accept')", "Accept a wording", "It is right for the term."),
        Command("x", "ask('ignore')", "Ignore inside a name", "A longer name has the term."),
        Command("m", "mute(False)", "Mute in every job", "Never flag this term, or unmute it."),
        Command("M", "mute(True)", "Mute in this job", "Other jobs still flag it."),
        Command("u", "undo", "Undo", "It works after a save or a restart too."),
        Command("r", "redo", "Redo", "Take an undone step again."),
    ],
    "Correct": [
        Command("e", "edit", "Edit", "Edit the translation. Enter does too."),
        Command("1", "take(1)", "Take a suggestion", "By its number. 0 is your draft."),
        Command("E", "edit(1)", "Edit the suggestion", "Start from the first one."),
        Command("F", "fix_all", "Fix all", "See the fixes of the group, then take them."),
        Command("R", "ask('replace')", "Replace", "In the results or the group, shown first."),
        Command("i", "identical", "Repeat the edit", "In all segments that read the same."),
        Command("s", "save", "Save", "Write the edits into the files, with a backup."),
    ],
    "Move": [
        Command("left", "widen(1)", "Group, then term", "→ goes back to the flag."),
        Command("space", "mark", "Select", "Add to the selection. Esc clears that."),
        Command("n", "next(1)", "Next", "The next that is open. p is the one before."),
        Command("slash", "ask('search')", "Search", "The whole job. Esc ends the search."),
        Command("k", "concordance", "Concordance", "All segments with this term or source."),
        Command("v", "unsaved", "Unsaved edits", "List them."),
        Command("f", "filter", "Filter", "By check, state, file and more. Notes are here."),
        Command("N", "news", "What is new", "Flags and entries, since the last review."),
    ],
    "The bank and the job": [
        Command("plus", "ask('add_term')", "Add a term", "From this segment."),
        Command("W", "ask('export')", "Export added terms", "For the bank's owner."),
        Command("b", "bank", "Term bank", "Its entries, as they are understood."),
        Command("t", "statistics", "Statistics", "Frequency and consistency of terms."),
        Command("w", "ask('report')", "Report", "Save, and write the report."),
        Command("L", "reload", "Reload", "Read the files and the bank again."),
        Command("exclamation_mark", "warnings", "Warnings", "About the files and the bank."),
        Command("A", "adopt", "Adopt decisions", "Those for a bank with another name."),
        Command("g", "get_model", "Get the model", "For more suggestions."),
        Command("l", "app.toggle_dark", "Light or dark", "Ctrl+P has more themes."),
        Command("question_mark", "help", "Help", "Ctrl+P finds any command by its name."),
        Command("q", "app.quit", "Quit", "All that you did is kept."),
    ],
}
# fmt: on
COMMANDS = list(chain(*_SECTIONS.values()))
BINDINGS: list[BindingType] = [
    *(Binding(command.key, command.action, command.name) for command in COMMANDS),
    *(Binding(str(number), f"take({number})") for number in (0, *range(2, MOST + 1))),
    Binding("enter", "edit"),
    Binding("p", "next(-1)"),
    Binding("right", "widen(-1)"),
    Binding("ctrl+z", "undo"),
    Binding("ctrl+s", "save"),
    Binding("ctrl+f", "ask('search')"),
    Binding("escape", "back"),
]


def help_text() -> Content:
    lines = []
    for title, commands in _SECTIONS.items():
        lines += [Content(), Content.styled(title, "bold")]
        for key, _, name, text in commands:
            label = Content.assemble((f"{key_name(key):<6}", "bold $text-accent"), f"{name:<21}")
            lines.append(label + Content.styled(text, MUTED))
    return Content("\n").join(lines[1:])


def applying(session: Session) -> list[tuple[str, str]]:
    """The keys that are of use just now, with their labels, the most useful first."""
    cursor, flag = session.cursor, session.flag
    is_open = flag is not None and session.review.state(flag) == "open"
    is_done = len(set(session.listing.progress)) == 1
    keys: list[tuple[object, str, str]] = [(is_done and session.review.edited, "s", "Save")]
    if cursor.is_on_several:
        flags = cursor.scope()
        left = sum(session.review.state(each) == "open" for each in flags) or len(flags)
        keys += [
            (flags, "F", "Fix all"),
            (flags, "d", f"Dismiss {left:,}"),
            (flags, "c", "Real errors"),
            (flags and session.allows("accept"), "a", "Accept"),
            (cursor.selected, "escape", "Unselect"),
            (not cursor.selected, "right", "Group" if cursor.level == "term" else "One flag"),
            (not cursor.selected and cursor.level == "group", "left", "Term"),
            (cursor.unit, "R", "Replace"),
        ]
    else:
        first = session.offered.get(1)
        keys += [
            (cursor.unit, "e", "Edit"),
            (first, "1", "Take"),
            (cursor.results and cursor.unit, "R", "Replace"),
            (cursor.results, "escape", "Back"),
            (is_open, "d", "Dismiss"),
            (is_open, "c", "Real error"),
            (is_open and session.allows("accept"), "a", "Accept"),
            (flag and flag.kind == "inconsistent", "k", "See all"),
            (flag and not cursor.results, "left", "Group"),
        ]
    keys += [
        (True, "slash", "Search"),
        (session.steps.done, "u", "Undo"),
        (not is_done and session.review.edited, "s", "Save"),
        (is_open, "Q", "Query"),
        (cursor.unit, "space", "Select"),
        (cursor.unit, "plus", "Add term"),
        (True, "f", "Filter"),
        (True, "q", "Quit"),
        (True, "question_mark", "Help"),
    ]
    return [(key, label) for applies, key, label in keys if applies]
