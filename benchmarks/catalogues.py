"""Jobs and banks of any size in any language, from LibreOffice's translated messages.

Debian's libreoffice-l10n-XX is fetched into a folder, and not installed.
"""

import csv
import gettext
import random
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

# Of a bank's entries, at most so many are real labels. The others join two, and seldom occur.
_MOST_LABELS = 2_000

Pair = tuple[str, str]


def unpack(package: str, debian: Path) -> Path:
    if not (debian / package).exists():
        subprocess.run(["apt-get", "download", "-qq", package], cwd=debian, check=True)
        archive = next(debian.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, debian / package], check=True)
    return debian / package


def messages(language: str, debian: Path) -> list[Pair]:
    """Without the marks of accelerators, which fall inside words."""
    pairs = []
    for path in unpack(f"libreoffice-l10n-{language}", debian).rglob("*.mo"):
        with path.open("rb") as file:
            catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
        for key, text in catalogue.items():
            if key and isinstance(key, str) and not key.endswith(text):
                pairs.append((re.sub("[~_]", "", key.split("\x04")[-1]), re.sub("[~_]", "", text)))
    return pairs


def write_job(path: Path, language: str, pairs: list[Pair], segments: int, joined: int = 2) -> Path:
    """A segment is so many sentences, drawn at random."""
    chance, sentences = random.Random(0), sorted({p for p in pairs if p[0].count(" ") > 3})
    return _write(
        path, language, (_join(chance.sample(sentences, joined)) for _ in range(segments))
    )


def write_bank(path: Path, language: str, pairs: list[Pair], entries: int) -> Path:
    chance = random.Random(0)
    labels = sorted(
        (source.lower(), target if language == "de" else target.lower())
        for source, target in dict(sorted(pairs)).items()
        if re.fullmatch(r"[A-Z][a-z]{4,}( [A-Za-z]{4,})?", source)
        and re.fullmatch(r"[\w' ]+", target)
    )
    bank = dict(chance.sample(labels, min(entries, _MOST_LABELS, len(labels))))
    while len(bank) < entries:
        bank.setdefault(*_join(chance.sample(labels, 2)))
    return _write(path, language, bank.items())


def _join(pairs: list[Pair]) -> Pair:
    source, target = map(" ".join, zip(*pairs, strict=True))
    return source, target


def _write(path: Path, language: str, rows: Iterable[Pair]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["en", language])
        writer.writerows(rows)
    return path
