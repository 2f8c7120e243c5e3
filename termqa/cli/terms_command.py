"""`termqa terms`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from termqa.cli.options import BankLangs, Decisions, Format, Output, SourceLang, TargetLang
from termqa.cli.terminal import show, tell


class Section(StrEnum):
    FIXED = "fixed"
    NEEDS_PROCESSING = "needs-processing"
    INFORMATIONAL = "informational"
    GUESSES = "guesses"
    PROBLEMS = "problems"
    SKIPPED = "skipped"


_USUAL = [Section.FIXED, Section.NEEDS_PROCESSING, Section.INFORMATIONAL, Section.PROBLEMS]


def terms(
    banks: Annotated[
        list[Path] | None,
        typer.Argument(metavar="BANK", help="Word, Excel, CSV, TSV, TBX or MultiTerm XML files."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the entries to a .xlsx, .csv or .tbx file."),
    ] = None,
    sections: Annotated[
        list[Section] | None,
        typer.Option("--show", case_sensitive=False, help="List only these. Repeat it for more."),
    ] = None,
    source_lang: SourceLang = "",
    target_lang: TargetLang = "",
    bank_langs: BankLangs = "",
    decisions: Decisions = None,
    output: Output = None,
) -> None:
    """Show how each entry of a term bank is understood.

    Also lists duplicates, conflicts, and terms that are ambiguous in reverse. The bank is never
    changed: use “termqa correct” on an entry that is misread.
    """
    from termqa import api
    from termqa.cli.settings import bank_settings
    from termqa.cli.terms_json import as_json
    from termqa.cli.terms_text import as_text

    saved = bank_settings(banks or [])
    result = api.terms(
        banks or saved.terms,
        source_lang=source_lang or saved.source_lang,
        target_lang=target_lang or saved.target_lang,
        bank_langs=bank_langs or saved.bank_langs,
        decisions=decisions or saved.decisions,
    )
    backup = result.export(out) if out else None
    is_json = (output or saved.format) == Format.JSON
    show(as_json(result) if is_json else as_text(result, sections or ([] if out else _USUAL)))
    tell("warning", *result.warnings)
    if out:
        tell("saved", f"{out}" + (f", and the earlier export as {backup}" if backup else ""))
