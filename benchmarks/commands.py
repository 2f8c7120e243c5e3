"""Times the commands that users wait for, on real projects and at ten times their size.

    python benchmarks/commands.py [--all] PROJECT...

A project is a folder with a job.* and a glossary.*. The larger job is a CSV file that has each
segment ten times with another number at its end, and so has no new words. Each figure is one run
of a whole process. The commands use every core, and the API one. To save time, the API gets the
larger job only with --all. Linux only.
"""

import csv
import os
import shutil
import sys
import tempfile
from pathlib import Path

import termqa
from measuring import measure
from review import screen

TIMES = 10


def enlarged(job: Path, folder: Path) -> Path:
    passages = list(termqa.segments(job))
    pairs = [(passage.segment.source, passage.segment.target) for passage in passages]
    with (path := folder / "large.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ([text and f"{text} ({n})" for text in pair] for n in range(TIMES) for pair in pairs)
        csv.writer(file).writerows([passages[0].languages.pair, *rows])
    return path


def tasks(job: Path, bank: Path, old: str, new: str) -> dict[str, tuple[list[str], str]]:
    """For each task the arguments of its command, and the call of its function."""
    file, terms = str(job), str(bank)
    checked, out = [file, "--terms", terms], str(job.with_suffix(""))
    return {
        "check": (["check", *checked], f"check({file!r}, {terms!r})"),
        "extract": (["extract", file], f"extract({file!r})"),
        "fix": (["fix", *checked], f"fix({file!r}, {terms!r})"),
        "replace": (["replace", file, old, new], f"replace({file!r}, {old!r}, {new!r})"),
        "search": (["segments", file, "--find", old], f"segments({file!r}, find={old!r})"),
        "report": (
            ["report", *checked, "--out", f"{out}.xlsx"],
            f"report({file!r}, {terms!r}, {out + '-api.xlsx'!r})",
        ),
        "first screen": (checked, ""),
    }


def timed(task: str, way: str, arguments: list[str], call: str, cache: Path) -> str:
    if way == "API":
        if not call:
            return ""
        script = f"import termqa; {'list' * (task == 'search')}(termqa.{call})"
        seconds, megabytes = measure(["-c", script], cache)
    elif call:
        seconds, megabytes = measure(["-m", "termqa", *arguments], cache)
    else:
        with screen(arguments, cache) as (terminal, seconds):
            megabytes = terminal.megabytes()
    return f"{seconds:.1f} s, {megabytes} MB"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def time_project(project: Path, cache: Path, is_all: bool) -> None:
    folder = shutil.copytree(project, cache / project.name, copy_function=shutil.copyfile)
    folder.chmod(0o700)
    job, bank = (next(folder.glob(pattern)) for pattern in ("job.*", "glossary.*"))
    # This compiles the dictionaries too. The commonest term is replaced by the next.
    figures = termqa.stats(job, bank).figures
    old, new = (term.expected[0] for term in figures.terms[:2])
    real, large = (tasks(each, bank, old, new) for each in (job, enlarged(job, folder)))
    size = figures.summary.segments
    columns = [("Command", size, real), ("API", size, real), ("Command", TIMES * size, large)]
    columns += [("API", TIMES * size, large)] * is_all
    print_row(project.name, *(f"{way}, {number:,} segments" for way, number, _ in columns))
    print_row(*["---"] * (1 + len(columns)))
    for task in real:
        print_row(task, *(timed(task, way, *own[task], cache) for way, _, own in columns))
    print()


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        os.environ["TERMQA_CACHE"] = name
        for project in (Path(argument) for argument in arguments if argument != "--all"):
            time_project(project, Path(name), "--all" in arguments)


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
