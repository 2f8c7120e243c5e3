"""Times `termqa check` beside its peers: whole process, JSON output, in one run.

Usage: speed.py [SEGMENTS ...]

TERMQA_TEST_DATA names the folder of public data. The job generator and the exact checker lie in
the folder above it. The peers need `pip install ahocorasick-rs termflex`. Linux only.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from measuring import measure, speed_job, tool

RUNS = 5
# termflex takes minutes beyond this.
MOST_FOR_TERMFLEX = 50_000

TERMFLEX_OPTIONS = """--src en --tgt fr --source-field en --target-field fr --output-format json
--glossary-source-field en --glossary-target-field fr"""
TERMFLEX_API = """
import csv, json, sys
from termflex import Checker, Glossary
job, bank = (list(csv.reader(open(name, encoding="utf-8")))[1:] for name in sys.argv[1:])
languages = {"source_lang": "en", "target_lang": "fr"}
glossary = Glossary.from_json(dict(bank), schema={"layout": "mapping"}, **languages)
check = Checker(glossary=glossary).check
print(json.dumps([n for n, row in enumerate(job) for m in check(*row) if not m.target_hits]))
"""
API = "import sys, termqa; print(termqa.check(*sys.argv[1:]).summary)"


def compare(segments: int, folder: Path) -> None:
    job, _, bank = speed_job(folder, segments)
    check = ["-m", "termqa", "check", job, "--terms", bank, "--format", "json"]
    commands = {
        "termqa check": check,
        "termqa.check, one process": ["-c", API, job, bank],
        "termqa --help": ["-m", "termqa", "--help"],
        "exact checker": [tool("exact_checker.py"), job, bank],
    }
    results = {"termqa check, empty cache": [measure(check, folder)]}
    next(folder.glob("bank-*")).unlink()
    results["termqa check, a new bank"] = [measure(check, folder)]
    # The tools take turns, so that a slow minute is slow for all.
    for _ in range(RUNS):
        for name, command in commands.items():
            results.setdefault(name, []).append(measure(command, folder))
    if segments <= MOST_FOR_TERMFLEX:
        termflex = [str(Path(sys.executable).with_name("termflex")), job, "--glossary", bank]
        results["termflex command"] = [measure(termflex + TERMFLEX_OPTIONS.split(), folder)]
        results["termflex API, no report"] = [measure(["-c", TERMFLEX_API, job, bank], folder)]
    for name, runs in results.items():
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"{segments:>9,}  {name:<26}{seconds:7.2f} s{megabytes:6.0f} MB", flush=True)


def main() -> None:
    for segments in map(int, sys.argv[1:] or [100, 50_000, 200_000]):
        with tempfile.TemporaryDirectory() as folder:
            compare(segments, Path(folder))


if __name__ == "__main__":
    main()
