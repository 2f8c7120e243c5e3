"""Tells termqa's reports from other workbooks, also after a spreadsheet has saved them again."""

import re
import zipfile
from contextlib import suppress
from pathlib import Path

# The hidden sheet that has a report's format and settings.
OWN_SHEET = "termqa"
_LISTED = re.compile(rf"""sheet\s[^<>]*\bname=["']{OWN_SHEET}["']""".encode())


def is_report(path: Path) -> bool:
    if path.suffix.lower() != ".xlsx":
        return False
    # What is wrong with any other file is for its reader to say.
    with suppress(Exception), zipfile.ZipFile(path) as book, book.open("xl/workbook.xml") as part:
        return bool(_LISTED.search(part.read(1_000_000)))
    return False
