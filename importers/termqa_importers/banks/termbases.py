"""Termbases: TBX, MultiTerm's XML and its own .sdltb."""

import io
from pathlib import Path
from typing import IO

from termqa_importers.archives import MOST_BYTES
from termqa_importers.banks.jet_database import DamagedError, Database
from termqa_importers.banks.records import Bank
from termqa_importers.banks.xml_bank import bank_of_concepts, read_xml_bank
from termqa_importers.errors import InputError, reading
from termqa_importers.records import Languages
from termqa_importers.xml_files import stream

_EXPORT = "In MultiTerm, export it as MultiTerm XML or TBX"


def read_termbase(path: Path, wanted: Languages, unnamed: Languages) -> Bank:
    with reading(path), path.open("rb") as file:
        if path.suffix.lower() != ".sdltb":
            return read_xml_bank(path, file, wanted, unnamed)
        if path.stat().st_size > MOST_BYTES:
            problem = f"it is larger than {MOST_BYTES // 10**9} GB, which is more than termqa reads"
            raise InputError(path, problem, _EXPORT)
        return _read_database(path, file, wanted, unnamed)


def _read_database(path: Path, file: IO[bytes], wanted: Languages, unnamed: Languages) -> Bank:
    try:
        rows = list(Database(file).rows("mtconcepts", "conceptid", "text"))
    except DamagedError:
        problem = "this is no MultiTerm termbase, or it is damaged or encrypted"
        raise InputError(path, problem, _EXPORT) from None
    rows.sort(key=lambda row: int(row[0] or 0))
    xml = "".join(["<mtf>", *(str(text) for _, text in rows if text), "</mtf>"])
    concepts = stream(path, io.BytesIO(xml.encode()), ["cG"], _EXPORT)
    bank = bank_of_concepts(str(path), concepts, wanted, unnamed)
    if not bank.entries:
        raise InputError(path, "the termbase has no entries", "Ask for it again")
    return bank
