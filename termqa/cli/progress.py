"""A line on the terminal that shows that long work is going on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from termqa.jobs.setup import Progress
from termqa.messages import printable


@contextmanager
def showing_progress() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    # No refreshing thread: the job may fork its workers.
    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
    ) as line:
        task = line.add_task("Reading", total=None)
        yield lambda step: line.update(task, description=printable(step), refresh=True)
