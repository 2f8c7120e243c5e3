"""How many fixes termqa makes in a second of processor time.

    python benchmarks/fixes.py DATA

DATA is the folder of public data. Each job is checked first, which is not timed. The time is that
of reading it again, placing, rewording and checking each fix, with its grammar loaded
anew.
"""

import sys
import time
from pathlib import Path

from termqa import api
from termqa.options import Options
from termqa.suggesting.job_fixes import fixes_by_finding


def measure(name: str, job: Path, banks: list[Path], options: Options) -> None:
    setup = api.setup_for(banks, options, None)
    result = api.checked([job], setup, None, 1)
    start = time.process_time()
    fixes = fixes_by_finding(result, setup)
    seconds = time.process_time() - start
    guesses = sum(fix.guess for fix in fixes.values())
    print(
        f"{name:16} {len(fixes):5} fixes, {guesses:4} guesses, {len(fixes) / seconds:5.0f} a second"
    )


def main(data: Path) -> None:
    for job in sorted((data / "edits").glob("*.jsonl")):
        source, target = job.suffixes[-2][1:].split("-")
        measure(job.stem, job, [], {"source_lang": source, "target_lang": target})
    for name in ("omegat-de", "pydocs-fr", "omegat-zh"):
        folder = data / "projects" / name
        measure(name, next(folder.glob("job.*")), list(folder.glob("glossary.*")), {})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
