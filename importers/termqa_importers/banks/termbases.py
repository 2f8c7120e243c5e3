"""Termbases: TBX, MultiTerm's XML and its own .sdltb, by themselves or inside a package."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from termqa_importers.archives import MOST_BYTES, unzipped
from termqa_importers.banks.jet_database import DamagedError, Database
from termqa_importers.banks.records import Bank
from termqa_importers.banks.xml_bank import ROOTS, bank_of_concepts, read_xml_bank
from termqa_importers.errors import InputError, reading
from termqa_importers.languages import LacksLanguagesError
from termqa_importers.records import Languages
from termqa_importers.xml_files import root_name, stream

_EXPORT = "In MultiTerm, export it as MultiTerm XML or TBX"


def read_termbase(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    with reading(path), path.open("rb") as file:
        if path.suffix.lower() != ".sdltb":
            return read_xml_bank(path, file, str(path), wanted, unnamed)
        if path.stat().st_size > MOST_BYTES:
            problem = f"it is larger than {MOST_BYTES // 10**9} GB, which is more than termqa reads"
            raise InputError(path, problem, _EXPORT)
        return _read_database(path, file, str(path), wanted, unnamed)


def read_package(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read as one bank the termbases in a zip that have the wanted languages."""
    banks: list[Bank] = []
    refusals: list[LacksLanguagesError] = []
    with unzipped(path, _damaged) as archive:
        for part in _termbases(archive):
            name = f"{path} [{part}]"
            languages = wanted.filled_from(banks[0].languages) if banks else wanted
            try:
                with archive.open(part) as file:
                    if part.lower().endswith(".sdltb"):
                        # A zip's part is slow to go back in.
                        pages = io.BytesIO(file.read())
                        banks.append(_read_database(path, pages, name, languages, unnamed))
                    else:
                        banks.append(read_xml_bank(path, file, name, languages, unnamed))
            except LacksLanguagesError as refusal:
                refusals.append(refusal)
    if not banks:
        cure = "Ask for the termbase, and name that with --terms"
        raise refusals[0] if refusals else InputError(path, "it holds no termbase", cure)
    warnings = [f"{r.file} was left out: {r.problem}." for r in refusals]
    return Bank(
        [entry for bank in banks for entry in bank.entries], banks[0].languages, [], warnings
    )


def holds_termbase(path: Path) -> bool:
    with suppress(InputError), unzipped(path, _damaged) as archive:
        return any(_termbases(archive))
    return False


def _damaged(path: Path) -> InputError:
    return InputError(path, "the package is damaged, or has a password", "Ask for it again")


def _termbases(archive: zipfile.ZipFile) -> Iterator[str]:
    for part in archive.namelist():
        name = PurePosixPath(part.replace("\\", "/").lower())
        # macOS adds a hidden twin of each file.
        if name.name.startswith("."):
            continue
        if name.suffix in (".sdltb", ".tbx"):
            yield part
        elif name.suffix == ".xml":
            with archive.open(part) as file:
                if root_name(file) in ROOTS:
                    yield part


def _read_database(
    path: Path, file: IO[bytes], name: str, wanted: Languages, unnamed: Languages
) -> Bank:
    try:
        rows = list(Database(file).rows("mtconcepts", "conceptid", "text"))
    except DamagedError:
        problem = "this is no MultiTerm termbase, or it is damaged or encrypted"
        raise InputError(name, problem, _EXPORT) from None
    rows.sort(key=lambda row: int(row[0] or 0))
    xml = "".join(["<mtf>", *(str(text) for _, text in rows if text), "</mtf>"])
    concepts = stream(path, io.BytesIO(xml.encode()), ["cG"], _EXPORT)
    bank = bank_of_concepts(name, concepts, wanted, unnamed)
    if not bank.entries:
        raise InputError(name, "the termbase has no entries", "Ask for it again")
    return bank
