"""Times `termqa stats` beside `termqa check`, on a large corpus, and large reports and `apply`.

Usage: reports.py [CORPUS-SEGMENTS]

TERMQA_TEST_DATA names the folder of public data. Linux only.
"""

import csv
import statistics
import sys
import tempfile
from itertools import islice
from pathlib import Path

import openpyxl

import termqa
from measuring import measure, speed_job

FINDINGS = 50_000


def faulty_job(folder: Path, findings: int) -> list[str]:
    """Real segments with so many findings: the bank's single words get wrong translations."""
    arguments = speed_job(folder, findings)
    with (folder / "job.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    with (folder / "bank.csv").open(encoding="utf-8", newline="") as file:
        terms = [term for term, _ in islice(csv.reader(file), 606, None) if " " not in term]
    bank = [(term, f"zq{term[::-1]}") for term in terms]
    _write(folder / "bank.csv", [header, *bank])
    found = termqa.check(folder / "job.csv", folder / "bank.csv", bank_langs="en,fr").findings
    last = sorted(int(finding.segment) for finding in found)[findings - 1]
    _write(folder / "job.csv", [header, *rows[:last]])
    # The made-up translations do not look French.
    return [*arguments, "--bank-langs", "en,fr"]


def _write(path: Path, rows: list) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def timed(name: str, arguments: list[str], folder: Path, runs: int = 3) -> None:
    results = [measure(["-m", "termqa", *arguments], folder) for _ in range(runs)]
    seconds, megabytes = map(statistics.median, zip(*results, strict=True))
    print(f"{name:<40}{seconds:7.2f} s{megabytes:6.0f} MB", flush=True)


def filled_report(folder: Path, files: int, rows: int) -> list[str]:
    """A report on files of identical segments, with every row corrected."""
    (job := folder / f"{files}x{rows}").mkdir()
    _write(folder / "valve.csv", [["en", "fr"], ["valve", "vanne"]])
    for number in range(files):
        _write(job / f"{number}.csv", [["en", "fr"], *[["The valve.", "Le robinet."]] * rows])
    termqa.report(job, folder / "valve.csv", report := job.with_suffix(".xlsx"))
    book = openpyxl.load_workbook(report)
    columns = {heading.value: cells for heading, *cells in book["Findings"].columns}
    for cell in columns["Corrected translation"]:
        cell.value = "La vanne."
    book.save(report)
    return [str(report)]


def main() -> None:
    corpus = int(sys.argv[1]) if sys.argv[1:] else 5_700_000
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for segments in (100, 200_000):
            job = [*speed_job(folder, segments), "--format", "json"]
            for command in ("check", "stats"):
                timed(f"{command}, {segments:,} segments", [command, *job], folder)
        for files, rows in ((100, 2), (400, 2), (1600, 2), (1, 1000), (1, 10_000)):
            label = f"apply, {files:,} files of {rows:,} rows"
            timed(label, ["apply", *filled_report(folder, files, rows)], folder, runs=1)
        job = faulty_job(folder, FINDINGS)
        timed(f"check, {FINDINGS:,} findings", ["check", *job], folder)
        for out in ("report.xlsx", "report.html"):
            # To replace a workbook, termqa first reads it for work that is not applied.
            for label in (out, f"{out} again"):
                report = ["report", *job, "--out", str(folder / out)]
                timed(f"{label}, {FINDINGS:,} findings", report, folder, runs=1)
        job = [*speed_job(folder, corpus), "--format", "json"]
        timed(f"stats, {corpus:,} segments", ["stats", *job], folder, runs=1)


if __name__ == "__main__":
    main()
