"""`termqa segments`, `termqa edit` and `termqa save`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell
from termqa.messages import command, count
from termqa.reporting.page import Page
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.jobs.saving import KeptEdit, SaveResult
    from termqa_importers.jobs.passages import Passage

_BREAK = "↵"


class Side(StrEnum):
    BOTH = "both"
    SOURCE = "source"
    TARGET = "target"


@o.sharing(files=o.Files, **o.LANGUAGES, **o.COLUMNS, output=o.Output)
def segments(
    given: o.Given,
    find: Annotated[
        str | None, typer.Option(metavar="TEXT", help="List only those that have this text.")
    ] = None,
    forms: Annotated[bool, typer.Option("--forms", help="Find its words in any form.")] = False,
    regex: Annotated[bool, typer.Option("--regex", help="It is a regular expression.")] = False,
    side: Annotated[
        Side, typer.Option(case_sensitive=False, help="Where to look for it.")
    ] = Side.BOTH,
    match_case: Annotated[bool, typer.Option("--match-case", help="Capitals count.")] = False,
) -> None:
    """List or search a job's segments, with their numbers, states and tags."""
    if find is None and (forms or regex or match_case or side != Side.BOTH):
        raise InputError(None, "There is nothing to look for", "Give it with --find")
    if forms and regex:
        raise InputError("--forms", "an expression has no forms", "Give --forms or --regex")
    settings = o.job_settings(given)
    import msgspec

    from termqa import api

    unread: list[InputError] = []
    passages = api.segments(
        settings.files,
        settings.terms,
        find=find,
        mode="regex" if regex else "forms" if forms else "text",
        side=side.value,
        match_case=match_case,
        unread=unread,
        **settings.options(),
    )
    found = list(passages)
    if settings.is_json:
        fields = ("source", "target", "status", "locked", "confirmed")
        listed = [
            {"file": p.file, "segment": p.segment.id} | {f: getattr(p.segment, f) for f in fields}
            for p in found
        ]
        show(msgspec.json.encode({"segments": listed}))
    else:
        show(_as_text(found) or ("No segments." if find is None else "No segment has that."))
    tell("error", *map(str, unread))
    raise typer.Exit(2 if unread else 0)


def _as_text(passages: list["Passage"]) -> str:
    page, lines, file = Page(), [], None
    for passage in passages:
        segment = passage.segment
        if passage.file != file or not passage.previous:
            file = passage.file
            lines.append(page.line("", passage.file, "", "cyan", 0))
        state = ", ".join(filter(None, [segment.status, "locked" if segment.locked else ""]))
        lines += [
            page.line("  ", segment.id, f"  {state}".rstrip()),
            page.line(f"    source  {_with_breaks(segment.source)}", indent=12),
            page.line(f"    target  {_with_breaks(segment.target)}", indent=12),
        ]
    return "\n".join(lines)


def _with_breaks(text: str) -> str:
    return text.replace("\n", _BREAK)


@o.sharing(**o.LANGUAGES, **o.COLUMNS, decisions=o.Decisions)
def edit(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file that has the translation.")
    ],
    segment: Annotated[str, typer.Argument(metavar="SEGMENT", help="As a finding names it.")],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The whole new translation.")],
    given: o.Given,
    source_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For a plain text file, its source.")
    ] = None,
    sheet: Annotated[
        str,
        typer.Option(
            "--sheet", "--inside", metavar="NAME", help="A workbook's sheet, or a package's file."
        ),
    ] = "",
    nth: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Which of several with one number.")
    ] = None,
) -> None:
    """Replace one segment's translation, and nothing else.

    Keep its tags, such as <1> and </1>, and write ↵ for a line break. An edit that cannot be
    written is kept for “termqa save”, and the exit status is then 2.
    """
    files = [source_file, file] if source_file else [file]
    settings = o.job_settings(given | {"files": files})
    from termqa import api
    from termqa_importers.languages import language_tag, may_be_same

    wanted = language_tag(given["target_lang"] or "")
    found = [
        passage
        for passage in api.segments(files, **settings.options())
        if passage.segment.id == segment and may_be_same(passage.languages.target, wanted)
    ]
    found = _in_sheet(found, sheet) if sheet else found
    found = found[nth - 1 : nth] if nth else found
    if len(found) > 1:
        cure = "Choose with --sheet, --target-lang or --nth"
        if len(sheets := list(dict.fromkeys(passage.sheet for passage in found))) > 1:
            cure += f". They are in {', '.join(sheets[:5])}{' and others' * (len(sheets) > 5)}"
        raise InputError(file, f"{len(found)} segments have the number {segment}", cure)
    if not found:
        language = f" into {wanted}" if wanted else ""
        problem = f"no segment to translate{language} has the number {segment}"
        raise InputError(file, problem, "List them with “termqa segments”")
    old = found[0].segment
    text = text if _BREAK in old.source + old.target else text.replace(_BREAK, "\n")
    result = api.save(files, {found[0]: text}, decisions=settings.decisions)
    report_save(result)


def _in_sheet(passages: list["Passage"], name: str) -> list["Passage"]:
    """Choose by a sheet's very name, or else by the end of its path, in any case."""
    end = "/" + name.replace("\\", "/").casefold()
    exactly = [passage for passage in passages if passage.sheet == name]
    return exactly or [p for p in passages if f"/{p.sheet.casefold()}".endswith(end)]


@o.sharing(files=o.Files, decisions=o.Decisions)
def save(
    given: o.Given,
    old_name: Annotated[
        str,
        typer.Option(
            "--from", metavar="OLD-NAME", help="The name that the file had when it was edited."
        ),
    ] = "",
) -> None:
    """Write the edits that were kept for later into their files."""
    settings = o.job_settings(given)
    from termqa import api

    result = api.save(settings.files, decisions=settings.decisions, old_name=old_name)
    report_save(result)


def why_kept(edit: "KeptEdit") -> str:
    save, undo = (command("termqa", *words, edit.file) for words in (["save"], ["undo", edit.id]))
    ways = f"Edit it anew, retry with “{save}”, or drop it with “{undo}”"
    return f"{edit.file}, segment {edit.segment}: {edit.reason}. {ways}."


def report_save(result: "SaveResult", done: str = "saved") -> None:
    kept = f", and {len(result.kept):,} kept for later" if result.kept else ""
    show(f"{count(result.saved, 'edit')} {done}{kept}.")
    tell("backup", *map(str, result.backups))
    tell("warning", *result.warnings)
    tell("error", *map(why_kept, result.kept))
    raise typer.Exit(2 if result.kept else 0)
