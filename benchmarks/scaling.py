"""Times each command in five languages, as the job, the bank and the segments grow.

Usage: scaling.py [LANGUAGE ...]

Needs Debian's apt-get, for the text. Linux only. Each figure is one run of the whole process.
"""

import sys
import tempfile
from pathlib import Path

import termqa
from catalogues import messages, write_bank, write_job
from measuring import measure

SEGMENTS = (100, 10_000, 100_000, 1_000_000)
SENTENCES = (2, 20, 200)
API = "import sys, termqa; termqa.check(*sys.argv[1:])"


def compare(language: str, folder: Path) -> None:
    pairs = messages(language, folder)
    jobs = {n: write_job(folder / f"job-{n}.csv", language, pairs, n) for n in SEGMENTS}
    small, middling, large = (
        write_bank(folder / f"bank-{n}.csv", language, pairs, n) for n in (100, 10_000, 100_000)
    )

    def timed(name: str, *words: object) -> None:
        command = ["-m", "termqa", *words] if words[0] != "-c" else words
        seconds, megabytes = measure(list(map(str, command)), folder)
        print(f"{language}  {name:<52}{seconds:7.2f} s{megabytes:6} MB", flush=True)

    def check(name: str, job: Path, bank: Path) -> None:
        timed(f"check, {name}", "check", job, "--terms", bank, "--format", "json")

    check("100 segments, 100 entries, no dictionary yet", jobs[100], small)
    for segments, job in jobs.items():
        check(f"{segments:,} segments, 100 entries", job, small)
    for entries, bank in ((10_000, middling), (100_000, large)):
        check(f"100 segments, {entries:,} entries, first time", jobs[100], bank)
        check(f"100 segments, {entries:,} entries", jobs[100], bank)
    # A million segments give millions of findings with this bank, so one language has to do.
    for segments in SEGMENTS[1 : 4 if language == "fr" else 3]:
        check(f"{segments:,} segments, 100,000 entries", jobs[segments], large)
    for sentences in SENTENCES:
        job = write_job(folder / "long.csv", language, pairs, 50, sentences)
        check(f"50 segments of {sentences} sentences, 10,000 entries", job, middling)
    job = [jobs[10_000], "--terms", middling]
    others = {
        "check as text": ["check", *job],
        "termqa.check": ["-c", API, jobs[10_000], middling],
        "stats": ["stats", *job],
        "report": ["report", *job, "--out", folder / f"{language}.xlsx"],
        "apply": ["apply", folder / f"{language}.xlsx"],
        "terms": ["terms", middling],
        "segments": ["segments", jobs[10_000]],
        "edit": ["edit", jobs[10_000], 2, next(termqa.segments(jobs[10_000])).segment.target + "!"],
    }
    for name, words in others.items():
        timed(f"{name}, 10,000 segments and entries", *words)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for language in sys.argv[1:] or ["fr", "de", "fi", "ru", "ja"]:
            compare(language, Path(folder))


if __name__ == "__main__":
    main()
