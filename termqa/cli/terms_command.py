"""`termqa terms`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell


class Section(StrEnum):
    FIXED = "fixed"
    NEEDS_PROCESSING = "needs-processing"
    INFORMATIONAL = "informational"
    GUESSES = "guesses"
    PROBLEMS = "problems"
    NOT_UNDERSTOOD = "not-understood"
    SKIPPED = "skipped"


_USUAL: list[Section] = [s for s in Section if s not in (Section.GUESSES, Section.SKIPPED)]


@o.sharing(**o.BANK, decisions=o.Decisions, output=o.Output)
def terms(
    given: o.Given,
    terms: Annotated[
        list[Path] | None,
        typer.Argument(metavar="BANK", help="Word, Excel, CSV, TBX, MultiTerm, PO or XLIFF files."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the entries to a .xlsx, .csv or .tbx file."),
    ] = None,
    sections: Annotated[
        list[Section] | None,
        typer.Option("--show", case_sensitive=False, help="List only these. Repeat it for more."),
    ] = None,
) -> None:
    """Show how each entry of a term bank is understood.

    Also lists duplicates, conflicts, and terms that are ambiguous in reverse. The bank is never
    changed: use “termqa correct” on an entry that is misread.
    """
    settings = o.bank_settings(given | {"terms": terms})
    from termqa import api
    from termqa.reporting.terms_output import as_json, as_text

    result = api.terms(settings.terms, **settings.options())
    backup = result.export(out) if out else None
    sections = sections or ([] if out else _USUAL)
    show(as_json(result) if settings.is_json else as_text(result, sections))
    tell("warning", *result.warnings)
    if out:
        tell("saved", f"{out}" + (f", and the earlier export as {backup}" if backup else ""))
