"""The options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Files = Annotated[
    list[Path] | None,
    typer.Argument(metavar="FILE", help="XLIFF, TMX, PO, Word, Excel or CSV files, or a folder."),
]
SourceColumn = Annotated[
    str, typer.Option(metavar="NAME", help="The column or key that holds the source.")
]
TargetColumn = Annotated[
    str, typer.Option(metavar="NAME", help="The column or key that holds the translation.")
]
Terms = Annotated[
    list[Path] | None,
    typer.Option(
        "--terms", metavar="BANK", help="A term bank. Repeat it; the first wins a conflict."
    ),
]
SourceLang = Annotated[
    str, typer.Option(metavar="LANG", help="The source language, if the files do not say.")
]
TargetLang = Annotated[
    str, typer.Option(metavar="LANG", help="The target language, if the files do not say.")
]
BankLangs = Annotated[
    str, typer.Option(metavar="LANG,LANG", help="The columns of a bank that names none.")
]
Decisions = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Where decisions are kept, if not beside the files."),
]
Output = Annotated[
    Format | None, typer.Option("--format", case_sensitive=False, help="Text, unless given.")
]
