"""`termqa fix` and `termqa replace`."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli import options as o
from termqa.cli.edit_commands import why_kept
from termqa.cli.terminal import show, tell
from termqa.messages import command, count
from termqa.reporting.page import Page

if TYPE_CHECKING:
    from termqa.cli.settings import Settings
    from termqa.suggesting.job_fixes import Fixes, SegmentFix

# The characters that are shown on either side of a change in a long segment.
_CONTEXT = 70


@o.sharing(**o.CHECKED_JOB, memory=o.Memory, output=o.Output)
def fix(
    given: o.Given,
    term: Annotated[
        list[str] | None,
        typer.Option("--term", metavar="TERM", help="Only this term's alarms. Repeat it."),
    ] = None,
    write: Annotated[
        bool,
        typer.Option("--write", help="Save the fixes of --term, or else of confirmed flags."),
    ] = False,
) -> None:
    """Put the prescribed terms in, with the grammar around them.

    It shows each fix as a difference. An alarm can be false, so --write saves only what you chose,
    and never a guess or a locked segment. “termqa undo” takes it back in one step.
    """
    settings = o.job_settings(given)
    from termqa import api
    from termqa.cli.progress import showing_progress

    with showing_progress() as progress:
        fixes = api.fix(
            settings.files,
            settings.terms,
            term=term or (),
            write=write,
            memory=settings.memory,
            keep_going=True,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    how = (
        "--write"
        if term
        else "--write --term TERM, or confirm flags in “termqa review” and add --write"
    )
    _report(fixes, settings, how)


@o.sharing(
    files=o.Files, **o.LANGUAGES, **o.COLUMNS, **o.SKIPS, decisions=o.Decisions, output=o.Output
)
def replace(
    given: o.Given,
    old: Annotated[str, typer.Argument(metavar="OLD", help="A word or a phrase, in any form.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="As a dictionary would list it.")],
    source_term: Annotated[
        str, typer.Option(metavar="TERM", help="Only where the source has this term.")
    ] = "",
    write: Annotated[bool, typer.Option("--write", help="Save all that are no guesses.")] = False,
) -> None:
    """Replace a word or a phrase in all its forms, with agreement.

    It shows each change as a difference. --write never saves a guess or a locked segment, and
    “termqa undo” takes it back in one step.
    """
    settings = o.job_settings(given)
    from termqa import api
    from termqa.cli.progress import showing_progress

    with showing_progress() as progress:
        fixes = api.replace(
            settings.files,
            old,
            new,
            source_term=source_term,
            write=write,
            terms=settings.terms,
            processes=o.processes(),
            progress=progress,
            **settings.options(),
        )
    _report(fixes, settings, "--write")


def _report(fixes: "Fixes", settings: "Settings", how_to_save: str) -> None:
    import msgspec

    if settings.is_json:
        step = {"step": fixes.step} if fixes.step else {}
        show(msgspec.json.encode({"segments": fixes.segments} | step))
    elif fixes.segments or not fixes.unchecked:
        page = Page()
        lines = [line for segment in fixes.segments for line in _lines(segment, page)]
        show("\n".join([*lines, _total(fixes, how_to_save)]))
    tell("warning", *fixes.warnings)
    errors = list(map(str, fixes.unchecked))
    if saved := fixes.saved:
        tell("backup", *map(str, saved.backups))
        tell("warning", *saved.warnings)
        errors += map(why_kept, saved.kept)
    if fixes.step:
        store = ["--decisions", settings.decisions] if settings.decisions else []
        undo = command("termqa", "undo", fixes.step, *settings.files, *store)
        tell("saved", f"as one step. Take it back with “{undo}”.")
    tell("error", *errors)
    raise typer.Exit(2 if errors else 0)


def _lines(segment: "SegmentFix", page: Page) -> Iterator[str]:
    yield page.line(
        f"{segment.file}, segment ", segment.segment, f": {', '.join(segment.terms)}", "cyan", 2
    )
    rows = {"source": segment.source}
    if segment.written:
        rows["saved"] = _changes(segment.target, segment.written)
    if not segment.fix:
        rows["no fix"] = segment.target
    elif segment.fix != segment.written:
        rows["guess" if segment.guess else "fix"] = _changes(segment.target, segment.fix)
        rows["doubt"] = segment.doubt
        rows["left"] = segment.left
    for label, text in rows.items():
        if text:
            yield page.line(f"  {label}".ljust(10) + text, indent=10)
    yield ""


def _changes(old: str, new: str) -> str:
    """Mark what changes, and leave out the middle of any long stretch that does not."""
    from termqa.suggesting.differences import MARKS, differences

    stretches = [
        (change, "".join(text for _, text in pieces))
        for change, pieces in groupby(differences(old, new), itemgetter(0))
    ]
    parts = []
    for number, (change, text) in enumerate(stretches, 1):
        if change == "same" and len(text) > 2 * _CONTEXT + 20:
            start = text[:_CONTEXT].rsplit(" ", 1)[0] + " " if number > 1 else ""
            end = " " + text[-_CONTEXT:].split(" ", 1)[-1] if number < len(stretches) else ""
            text = f"{start}…{end}"
        parts.append(text.join(MARKS[change]))
    return "".join(parts)


def _total(fixes: "Fixes", how_to_save: str) -> str:
    segments = fixes.segments
    if not segments:
        return "There is nothing to change."
    guesses, lacking = sum(s.guess for s in segments), sum(not s.fix for s in segments)
    sure = len(segments) - guesses - lacking
    total = f"{count(sure, 'fix', 'fixes')} and {count(guesses, 'guess', 'guesses')}"
    total += f"; none for {count(lacking, 'segment')}." if lacking else "."
    if fixes.step and fixes.saved:
        return f"{total} {count(fixes.saved.saved, 'segment')} saved."
    is_hinted = sure and not (fixes.saved and how_to_save == "--write")
    return f"{total} No file was changed." + (f" To save, add {how_to_save}." if is_hinted else "")
