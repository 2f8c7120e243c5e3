import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

import termqa
from termqa.api import setup_for
from termqa.options import as_paths
from termqa.review.job import Job
from termqa.review.session import Session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of the modules that are loaded, so a test's examples would
# depend on which tests ran before it. No setting turns that off.
providers._get_local_constants = lambda: providers._local_constants

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "sample_data"


def run(*arguments, cwd=None, **environment):
    """Run the termqa command."""
    done = subprocess.run(
        [sys.executable, "-m", "termqa", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    assert "Traceback" not in done.stderr and "Please report it" not in done.stderr
    return done


def meanings(bank, **options):
    """Each entry's sources, targets and forbidden terms, as "a | b" each."""
    entries = termqa.terms(bank, **options).entries
    return [tuple(" | ".join(side) for side in (e.source, e.target, e.forbidden)) for e in entries]


def csv_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def session_of(files, banks, memory=(), **options):
    """Open a review with no screen."""
    return Session(Job(as_paths(files), as_paths(memory), setup_for(banks, {}, None), 1), **options)


def flag_in(session, segment, kind=None):
    flags = session.review.flags.values()
    return next(f for f in flags if f.segment == str(segment) and kind in (None, f.kind))


def sheet_rows(report, sheet):
    """A sheet's rows, each by its headings."""
    headings, *rows = openpyxl.load_workbook(report)[sheet].values
    return [dict(zip(headings, row, strict=True)) for row in rows if any(row[1:])]


def fill(report, source, nth=0, sheet="Findings", **cells):
    """Type into the row of a report's findings that has this source."""
    book = openpyxl.load_workbook(report)
    headings, *rows = book[sheet].rows
    columns = {cell.value.replace(" ", "_").lower(): cell.column - 1 for cell in headings}
    row = [row for row in rows if row[columns["source"]].value == source][nth]
    for name, text in cells.items():
        row[columns[name]].value = text
    book.save(report)


@pytest.fixture
def write(tmp_path):
    """Write text, or rows as CSV, into the test's folder."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else csv_text(content)
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def findings(write):
    """Check a segment's terms. A bank is rows, or else "source = target = status = note; ..."."""

    def findings(languages, bank, source, target):
        if isinstance(bank, str):
            bank = [[cell.strip() for cell in row.split("=")] for row in bank.split(";")]
        terms = write("bank.csv", [[*languages.split("-"), "status", "note"], *bank])
        job = write("job.jsonl", json.dumps({"source": source, "target": target}))
        return termqa.check(job, terms, checks="terms").findings

    return findings


@pytest.fixture
def shared_data():
    if "TERMQA_TEST_DATA" not in os.environ:
        pytest.skip("TERMQA_TEST_DATA does not name the folder of public data")
    return Path(os.environ["TERMQA_TEST_DATA"])
