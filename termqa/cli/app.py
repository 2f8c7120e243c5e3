"""The program: its commands, and what becomes of their errors."""

import gc
import os
import re
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from termqa.cli.check_command import check
from termqa.cli.decision_commands import adopt, correct, decisions, undo
from termqa.cli.edit_commands import edit, save, segments
from termqa.cli.extract_command import extract
from termqa.cli.fix_commands import fix, replace
from termqa.cli.model_commands import model
from termqa.cli.report_commands import apply, report, stats
from termqa.cli.retranslate_command import retranslate
from termqa.cli.review_commands import demo, review
from termqa.cli.terminal import prepare_output, tell
from termqa.cli.terms_command import terms
from termqa.cli.wildcards import allow_wildcards
from termqa_importers.errors import InputError

_TASKS: dict[str, tuple[Callable[..., None], ...]] = {
    "Every day": (review, check, report, apply, demo),
    "Change translations": (fix, replace, segments, edit, save, retranslate),
    "Work on terminology": (terms, correct, extract, stats),
    "Manage what you have decided": (decisions, undo, adopt),
}


class _ByTask(TyperGroup):
    """Lists the commands under what they are for."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        tasks = {task: [c.__name__ for c in commands] for task, commands in _TASKS.items()}
        width = max(map(len, self.commands))
        for task, names in (tasks | {"For researchers": ["model"]}).items():
            with formatter.section(task):
                formatter.write_dl(
                    [
                        (name.ljust(width), self.commands[name].get_short_help_str(100))
                        for name in names
                    ]
                )


class _Command(TyperCommand):
    """Leaves Python's types, as in FILE <list[Path]>, out of the help."""

    def get_help(self, ctx: Any) -> str:
        return re.sub(
            r"<(?:list\[\w+\]|str|[Pp]ath)>", lambda name: " " * len(name[0]), super().get_help(ctx)
        )


app = typer.Typer(
    cls=_ByTask,
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"termqa {version('termqa')}")
        raise typer.Exit


@app.callback()
def _termqa(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Check translations: terms, numbers, tags, consistency and more.

    Start with “termqa demo”, or with “termqa review” in the folder of a job.
    """


for command in chain(*_TASKS.values()):
    # A translation may start with a dash.
    takes_text = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
    app.command(cls=_Command, context_settings=takes_text if command is edit else {})(command)
app.add_typer(model, name="model")


def run() -> None:
    # The matcher does no linear algebra, so NumPy need not start threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)
    prepare_output()
    if sys.platform == "win32":
        allow_wildcards(app)
    words = sys.argv[1:]
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    try:
        app(words, prog_name="termqa", windows_expand_args=False)
    except InputError as error:
        tell("error", str(error))
        sys.exit(2)
    except Exception as error:
        # Python's own status for a crash is 1, which scripts would take for alarms.
        if os.environ.get("TERMQA_DEBUG"):
            traceback.print_exc()
        cure = "Please report it, with TERMQA_DEBUG=1 set"
        if isinstance(error, OSError | MemoryError | BrokenExecutor):
            cure = "Check the disk space and memory"
        cause = f"{type(error).__name__}: {error}"
        tell("error", f"the command could not be finished ({cause}). {cure}.")
        sys.exit(2)
