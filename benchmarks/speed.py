"""Times `termqa check` beside its peers: whole process, JSON output, in one run.

Usage: speed.py [SEGMENTS | first ...]

A number is the size of a job, and `first` times the first check of a language and of a large bank
beside termqa 0.1.0, for which it needs git and Debian's apt-get. TERMQA_TEST_DATA names the folder
of public data. The job generator and the exact checker lie in the folder above it. The peers need
`pip install ahocorasick-rs termflex`. Linux only.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from catalogues import messages, write_bank, write_job
from measuring import measure, speed_job, tool

RELEASE = "3d623d0"
RUNS, RUNS_OF_A_SMALL_JOB, SMALL = 3, 9, 1_000
# termflex takes minutes beyond this.
MOST_FOR_TERMFLEX = 50_000
TERMFLEX_OPTIONS = """--src en --tgt fr --source-field en --target-field fr --output-format json
--glossary-source-field en --glossary-target-field fr"""
API = "import sys, termqa; print(termqa.check(*sys.argv[1:]).summary)"

# By the name of a command, the seconds and megabytes of each run.
Runs = dict[str, list[tuple[float, int]]]


def check(job: Path | str, bank: Path | str) -> list[str]:
    return ["-m", "termqa", "check", str(job), "--terms", str(bank), "--format", "json"]


def forget(cache: Path, kind: str) -> None:
    for path in cache.glob(f"{kind}-*"):
        path.unlink()


def show(title: str, runs: Runs, peers: list[str]) -> None:
    """Print each command's medians, and its time as a multiple of each peer's."""
    medians = {
        name: tuple(map(statistics.median, zip(*all_runs, strict=True)))
        for name, all_runs in runs.items()
    }
    print(f"\n{title:<52}", *(f"{f'× {peer}':>17}" for peer in peers))
    for name, (seconds, megabytes) in medians.items():
        ratios = (f"{seconds / medians[peer][0]:17.3f}" for peer in peers)
        print(f"  {name:<32}{seconds:7.2f} s{megabytes:6.0f} MB", *ratios, flush=True)


def beside_other_checkers(segments: int, folder: Path) -> None:
    job, _, bank = speed_job(folder, segments)
    runs: Runs = defaultdict(list)
    runs["every check, empty cache"].append(measure(check(job, bank), folder))
    forget(folder, "bank")
    runs["every check, a new bank"].append(measure(check(job, bank), folder))
    runs["termqa.check, one process"].append(measure(["-c", API, job, bank], folder))
    termflex = [str(Path(sys.executable).with_name("termflex")), job, "--glossary", bank]
    termflex += TERMFLEX_OPTIONS.split()
    commands = {
        "every check": check(job, bank),
        "--checks terms": [*check(job, bank), "--checks", "terms"],
        "exact checker": [tool("exact_checker.py"), job, bank],
    }
    if segments <= SMALL:
        commands |= {"termflex": termflex, "termqa --help": ["-m", "termqa", "--help"]}
    elif segments <= MOST_FOR_TERMFLEX:
        runs["termflex"].append(measure(termflex, folder))
    # The tools take turns, so that a slow minute is slow for all.
    for _ in range(RUNS_OF_A_SMALL_JOB if segments <= SMALL else RUNS):
        for name, command in commands.items():
            runs[name].append(measure(command, folder))
    show(f"{segments:,} segments", runs, [p for p in ("exact checker", "termflex") if p in runs])


def beside_the_release(folder: Path) -> None:
    archive, released = folder / "released.tar", folder / "released"
    subprocess.run(
        ["git", "archive", "-o", archive, RELEASE], cwd=Path(__file__).parents[1], check=True
    )
    shutil.unpack_archive(archive, released)
    versions = {"now": None, "0.1.0": released}
    for title, language, entries, forgotten in (
        ("A first check with 100,000 entries, in French", "fr", 100_000, "bank"),
        ("The first check in Finnish", "fi", 100, "*"),
    ):
        pairs = messages(language, folder)
        job = write_job(folder / "job.csv", language, pairs, 100)
        bank = write_bank(folder / "bank.csv", language, pairs, entries)
        if forgotten == "bank":
            # The dictionaries and the bytecode are made beforehand.
            small = write_bank(folder / "small.csv", language, pairs, 100)
            for name, checkout in versions.items():
                measure(check(job, small), folder / name, checkout)
        runs: Runs = defaultdict(list)
        for _ in range(RUNS):
            for name, checkout in versions.items():
                forget(folder / name, forgotten)
                runs[name].append(measure(check(job, bank), folder / name, checkout))
        show(title, runs, ["0.1.0"])


def main() -> None:
    for part in sys.argv[1:] or ["100", "50000", "200000", "first"]:
        with tempfile.TemporaryDirectory() as folder:
            if part == "first":
                beside_the_release(Path(folder))
            else:
                beside_other_checkers(int(part), Path(folder))


if __name__ == "__main__":
    main()
