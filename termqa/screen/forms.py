"""The commands that have something to ask. Each gives its form, or else why it does not apply."""

from collections.abc import Callable
from pathlib import Path

from textual.content import Content

from termqa.analysis.search import MODES, SIDES, Finder, Query
from termqa.checks.terms.names import name_around
from termqa.messages import count
from termqa.review.session import Session
from termqa.screen.dialogs import Choice, Form, Line
from termqa.screen.texts import COLOURS, RIGHT, marked, plain
from termqa_importers.errors import InputError

_NO_FLAG = "There is no flag here."
_ONLY_TERMS = "That is only for a flag on a term of the bank."


def _at_hand(session: Session, question: str) -> Content:
    """The segment at hand, and a question about it."""
    unit, flag, lines = session.cursor.unit, session.flag, []
    if unit:
        span = session.review.target_span(flag) if flag else None
        lines += [
            marked(unit.source, [flag.source_span if flag else None], RIGHT, 100, 150),
            marked(unit.text, [span], COLOURS["error"], 100, 150),
            Content(),
        ]
    return Content("\n").join([*lines, plain(question, "bold")])


def _title(title: str, session: Session) -> str:
    flags = session.cursor.scope()
    return f"{title} · {count(len(flags), 'flag')}" if flags[1:] else title


def _where() -> Choice:
    return Choice("Where", ["In every job", "In this job"])


def _how(query: Query) -> list[Choice]:
    return [
        Choice("As", ["Text", "All its forms", "Regular expression"], MODES.index(query.mode)),
        Choice("Capitals", ["Ignore", "Match"], query.match_case),
    ]


def _judging(session: Session, title: str, question: str, is_real: bool | None) -> Form | str:
    line, seen = Line(), session.cursor.scope()

    def take() -> str:
        return session.on_scope(
            lambda flags: session.steps.judge_all(flags, is_real, line.text), seen
        )

    text = _at_hand(session, question)
    return Form(_title(title, session), text, [line], take) if seen else _NO_FLAG


def dismiss(session: Session) -> Form | str:
    return _judging(session, "Dismiss", "Why is this no error?", False)


def query(session: Session) -> Form | str:
    return _judging(session, "Query", "Your question for the client:", None)


def accept(session: Session) -> Form | str:
    if not (session.flag and session.flag.check == "terms"):
        return _ONLY_TERMS if session.flag else _NO_FLAG
    line, where = Line("Wording", " | ".join(session.wordings())), _where()
    seen = session.cursor.scope()

    def take() -> str:
        wordings = [words.strip() for words in line.text.split("|") if words.strip()] or [""]
        accept_all = session.steps.accept_all
        return session.on_scope(lambda flags: accept_all(flags, wordings, bool(where.index)), seen)

    question = (
        f"These words, in any form, are right for “{session.flag.term}”. Separate several with |."
    )
    return Form(
        _title("Accept a wording", session), _at_hand(session, question), [line, where], take
    )


def ignore(session: Session) -> Form | str:
    if not ((flag := session.flag) and session.allows("except")):
        return _ONLY_TERMS if session.flag else _NO_FLAG
    matcher = session.job.checkers[flag.document].source
    name, _ = name_around(flag.source_span or (0, 0), flag.source, matcher)
    line, where = Line("Name", name), _where()

    def take() -> str:
        return session.attempt(lambda: session.steps.exempt(flag, line.text, bool(where.index)))

    text = _at_hand(session, "No term is asked for inside this name from the source.")
    return Form("Ignore inside a name", text, [line, where], take)


def add_term(session: Session) -> Form | str:
    if not (unit := session.cursor.unit):
        return "Search for a segment that has the term first, with /."
    results = session.cursor.results
    searched = results.query.text if results and results.query else ""
    is_source = results and results.in_source(unit)
    expected = results.expected[0] if results and results.expected else ""
    source = Line("Term", searched if is_source else "")
    target, note = Line("Translation", expected if is_source else searched), Line("Note")

    def take() -> str:
        add = session.steps.add_term
        return session.attempt(lambda: add(unit, source.text, target.text, note.text))

    text = _at_hand(session, "It is checked from now on. The bank's file is not changed.")
    return Form("Add a term", text, [source, target, note], take)


def search(session: Session, last: Query, start: Callable[[Query], None]) -> Form:
    line, (mode, case) = Line("Find", last.text), _how(last)
    side = Choice("In", ["Both sides", "The source", "The translation"], SIDES.index(last.side))

    def take() -> str:
        return _sound(
            Query(line.value, MODES[mode.index], SIDES[side.index], bool(case.index)), start
        )

    return Form(
        "Search the whole job",
        plain("Words, or a segment's number."),
        [line, mode, side, case],
        take,
    )


def replace(session: Session, start: Callable[[Query, str], None]) -> Form | str:
    if not (units := session.cursor.segments()):
        return "There is no segment here. Search for some first, with /."
    results, flag = session.cursor.results, session.flag
    last, wanted = Query((flag and (flag.instead or flag.found)) or "", "forms"), ""
    if results and results.query and results.query.side != "source":
        last = results.query
    elif flag and flag.check == "terms":
        wanted = next(iter(flag.expected), "")
    old, new, (mode, case) = Line("Replace", last.text), Line("With", wanted), _how(last)

    def take() -> str:
        chosen = Query(old.value, MODES[mode.index], "target", bool(case.index))
        if chosen.mode == "forms" and not new.text:
            return "Type the new words. To delete, replace as text."
        return _sound(chosen, lambda sound: start(sound, new.value))

    text = plain(
        "With all its forms, the words around it are made to agree. You see each change first."
    )
    title = f"Replace in {count(len(units), 'translation')}"
    return Form(title, text, [old, new, mode, case], take, first=bool(last.text))


def _sound(chosen: Query, start: Callable[[Query], None]) -> str:
    """Go on with a query, or say what is wrong with it."""
    try:
        Finder(chosen)
    except InputError as error:
        return str(error)
    start(chosen)
    return ""


def export(session: Session) -> Form | str:
    line = Line("File", str(session.job.result.places[0].path.with_name("added terms.xlsx")))
    text = plain("The terms that were added, for the bank's owner: .xlsx, .csv or .tbx.")
    return Form("Export added terms", text, [line], lambda: session.export_terms(_path(line)))


def report(session: Session, start: Callable[[Path], None]) -> Form:
    line = Line("File", str(session.job.result.places[0].path.with_name("report.xlsx")))

    def take() -> str:
        if not line.text.lower().endswith((".xlsx", ".html")):
            return "End its name in .xlsx, or in .html for a page."
        start(_path(line))
        return ""

    text = "An Excel workbook, or with .html a page for a browser."
    if unsaved := len(session.review.edited):
        text += f" {count(unsaved, 'unsaved edit')} will be saved first."
    return Form("Report", plain(text), [line], take)


def _path(line: Line) -> Path:
    return Path(line.text.strip('"')).expanduser()
