"""The term banks in a Trados package or a zip, which are read together as one."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from termqa_importers.archives import refuse_unpacking
from termqa_importers.banks.formats import PACKAGES, looks_like_a_bank, may_be_bank, read_bank
from termqa_importers.banks.records import Bank, NoTermsError
from termqa_importers.errors import InputError
from termqa_importers.jobs.formats import format_by_name
from termqa_importers.jobs.lookalikes import A_BANK, Banks, has_name_of_a_bank, what_else
from termqa_importers.jobs.packages import files_in_zip
from termqa_importers.languages import LacksLanguagesError
from termqa_importers.records import Languages


def read_packaged_banks(package: Path, wanted: Languages, unnamed: Languages) -> Bank:
    """Read those that have the wanted languages, and name the others."""
    banks: list[Bank] = []
    refusals: list[InputError] = []
    for path in banks_in(package):
        try:
            banks.append(read_bank(path, wanted, unnamed))
            wanted = wanted.filled_from(banks[0].languages)
        except (LacksLanguagesError, NoTermsError) as refusal:
            refusals.append(refusal)
    if not banks:
        cure = "Ask for the termbase, and name that with --terms"
        raise refusals[0] if refusals else InputError(package, "it holds no termbase", cure)
    warnings = [f"{refusal.file} was left out: {refusal.problem}." for refusal in refusals]
    return Bank(
        [entry for bank in banks for entry in bank.entries],
        banks[0].languages,
        [row for bank in banks for row in bank.skipped],
        [text for bank in banks for text in bank.warnings] + warnings,
    )


def banks_in(package: Path) -> Iterator[Path]:
    files = [m for m in files_in_zip(package) if may_be_bank(m) or m.suffix.lower() in PACKAGES]
    refuse_unpacking(package, sum(member.size for member in files))
    for member in files:
        if member.suffix.lower() in PACKAGES:
            # What is wrong with it is said when it is read as a job.
            with suppress(InputError):
                yield from banks_in(member)
        elif _is_a_bank(member):
            yield member


def _is_a_bank(path: Path) -> bool:
    if not (kind := format_by_name(path)):
        return path.suffix.lower() in (".tbx", ".ttb") or looks_like_a_bank(path)
    if not (has_name_of_a_bank(path) or looks_like_a_bank(path)):
        return False
    if kind == "word":
        from termqa_importers.jobs.word_job import is_bilingual

        with suppress(InputError):
            if not is_bilingual(path):
                return True
    return what_else(path, Banks(())) == A_BANK
