"""Times `termqa check` in five languages, as the job, the bank and the segments grow.

Usage: scaling.py [LANGUAGE ...]

Needs Debian's apt-get, for the text. Linux only. Each figure is one run of the whole process.
"""

import sys
import tempfile
from pathlib import Path

from catalogues import messages, write_bank, write_job
from measuring import measure

SEGMENTS = (100, 10_000, 100_000)
SENTENCES = (20, 200)


def compare(language: str, folder: Path) -> None:
    pairs = messages(language, folder)
    jobs = {n: write_job(folder / f"job-{n}.csv", language, pairs, n) for n in SEGMENTS}
    small, large = (
        write_bank(folder / f"bank-{n}.csv", language, pairs, n) for n in (100, 100_000)
    )

    def check(name: str, job: Path, bank: Path) -> None:
        command = ["-m", "termqa", "check", str(job), "--terms", str(bank), "--format", "json"]
        seconds, megabytes = measure(command, folder)
        print(f"{language}  {name:<48}{seconds:7.2f} s{megabytes:6} MB", flush=True)

    check("100 segments, 100 entries, no dictionary yet", jobs[100], small)
    for segments, job in jobs.items():
        check(f"{segments:,} segments, 100 entries", job, small)
    check("100 segments, 100,000 entries, first time", jobs[100], large)
    for segments in SEGMENTS[:2]:
        check(f"{segments:,} segments, 100,000 entries", jobs[segments], large)
    for sentences in SENTENCES:
        job = write_job(folder / "long.csv", language, pairs, 50, sentences)
        check(f"50 segments of {sentences} sentences, 100,000 entries", job, large)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for language in sys.argv[1:] or ["fr", "de", "fi", "ru", "ja"]:
            compare(language, Path(folder))


if __name__ == "__main__":
    main()
