"""`termqa segments`, `termqa edit` and `termqa save`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli.options import (
    Decisions,
    Files,
    Format,
    Output,
    SourceColumn,
    SourceLang,
    TargetColumn,
    TargetLang,
)
from termqa.cli.page import Page, count
from termqa.cli.terminal import show, tell
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.cli.settings import Settings
    from termqa.editing.passages import Passage
    from termqa.editing.saving import SaveResult


def segments(
    files: Files = None,
    source_lang: SourceLang = "",
    target_lang: TargetLang = "",
    source: SourceColumn = "",
    target: TargetColumn = "",
    output: Output = None,
) -> None:
    """List a job's segments as termqa reads them, with their numbers, states and tags."""
    import msgspec

    from termqa.cli.settings import job_settings

    saved = job_settings(files or [])
    found = _passages(files, saved, source_lang, target_lang, source, target)
    if (output or saved.format) == Format.JSON:
        fields = ("source", "target", "status", "locked", "confirmed")
        listed = [
            {"file": p.file, "segment": p.segment.id} | {f: getattr(p.segment, f) for f in fields}
            for p in found
        ]
        return show(msgspec.json.encode({"segments": listed}))
    page, lines = Page(), []
    for passage in found:
        segment = passage.segment
        lines += [] if passage.previous else [page.line("", passage.file, "", "cyan", 0)]
        state = ", ".join(filter(None, [segment.status, "locked" * segment.locked]))
        lines += [
            page.line("  ", segment.id, f"  {state}".rstrip(), None, 4),
            page.line(f"    source  {segment.source}", "", "", None, 12),
            page.line(f"    target  {segment.target}", "", "", None, 12),
        ]
    return show("\n".join(lines or ["No segments."]))


def edit(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file that has the translation.")
    ],
    segment: Annotated[str, typer.Argument(metavar="SEGMENT", help="As a finding names it.")],
    text: Annotated[str, typer.Argument(metavar="TEXT", help="The whole new translation.")],
    source_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="For a plain text file, its source.")
    ] = None,
    sheet: Annotated[str, typer.Option(metavar="NAME", help="For a workbook with several.")] = "",
    source_lang: SourceLang = "",
    target_lang: TargetLang = "",
    source: SourceColumn = "",
    target: TargetColumn = "",
    decisions: Decisions = None,
) -> None:
    """Replace one segment's translation, and change nothing else in the file.

    Keep its tags, such as <1> and </1>. An edit that cannot be written is kept for “termqa save”,
    and the exit status is then 2.
    """
    from termqa import api
    from termqa.cli.settings import job_settings
    from termqa_importers.languages import may_be_same

    files = [source_file, file] if source_file else [file]
    saved = job_settings(files)
    wanted = api.wanted_languages("", target_lang).target
    found = [
        passage
        for passage in _passages(files, saved, source_lang, target_lang, source, target)
        if passage.segment.id == segment
        and may_be_same(passage.languages.target, wanted)
        and (not sheet or passage.file.endswith(f" [{sheet}]"))
    ]
    if len(found) != 1:
        problem = f"{len(found) or 'no'} segments have the number {segment}"
        cure = "Choose with --sheet or --target-lang" if found else "See “termqa segments”"
        raise InputError(file, problem, cure)
    _report(api.save(files, {found[0]: text}, decisions=decisions or saved.decisions))


def save(files: Files = None, decisions: Decisions = None) -> None:
    """Write the edits that were kept for later into their files."""
    from termqa import api
    from termqa.cli.settings import job_settings

    saved = job_settings(files or [])
    _report(api.save(files or saved.files, decisions=decisions or saved.decisions))


def _passages(
    files: list[Path] | None,
    saved: "Settings",
    source_lang: str,
    target_lang: str,
    source: str,
    target: str,
) -> list["Passage"]:
    from termqa import api

    found = api.segments(
        files or saved.files,
        terms=saved.terms,
        source_lang=source_lang or saved.source_lang,
        target_lang=target_lang or saved.target_lang,
        source=source or saved.source,
        target=target or saved.target,
    )
    return list(found)


def _report(result: "SaveResult") -> None:
    kept = f", and {len(result.kept):,} kept for later" if result.kept else ""
    show(f"{count(result.saved, 'edit')} saved{kept}.")
    tell("backup", *map(str, result.backups))
    for edit in result.kept:
        ways = f"Try again with “termqa save”, or drop it with “termqa undo {edit.id}”"
        tell("error", f"{edit.file}, segment {edit.segment}: {edit.reason}. {ways}.")
    raise typer.Exit(2 if result.kept else 0)
