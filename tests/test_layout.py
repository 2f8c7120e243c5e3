"""Imports go one way."""

import re

import pytest

from conftest import ROOT


@pytest.mark.parametrize(
    ("folder", "banned"),
    [
        ("importers", r"termqa|termqa_models"),
        ("models", r"termqa|termqa_importers"),
        ("termqa/words", r"termqa\.(matching|decisions|banks|checking|cli)"),
        ("termqa/matching", r"termqa\.(decisions|banks|checking|cli)"),
        ("termqa/decisions", r"termqa\.(editing|banks|checking|cli)"),
        ("termqa/editing", r"termqa\.(banks|checking|cli)|typer|rich"),
        ("termqa/banks", r"termqa\.(checking|cli)|typer|rich"),
        ("termqa/checking", r"termqa\.(analysis|reporting|cli)|typer|rich"),
        ("termqa/analysis", r"termqa\.(reporting|cli)|typer|rich"),
        ("termqa/modelling", r"termqa\.(reporting|review|screen|cli)|typer|rich|textual"),
        ("termqa/suggesting", r"termqa\.(reporting|review|screen|cli)|typer|rich|textual"),
        ("termqa/review", r"termqa\.(screen|cli)|typer|rich|textual"),
        ("termqa/screen", r"termqa\.cli|typer"),
        ("termqa/reporting", r"termqa\.cli|typer|rich"),
    ],
)
def test_imports(folder, banned):
    sources = {path: path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")}
    statement = re.compile(rf"^\s*(from|import) ({banned})\b", re.MULTILINE)
    assert sources and [path for path, text in sources.items() if statement.search(text)] == []
