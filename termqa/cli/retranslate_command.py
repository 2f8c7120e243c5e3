"""`termqa retranslate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell
from termqa.messages import count
from termqa.reporting.page import Page

if TYPE_CHECKING:
    from termqa.suggesting.records import Suggestions


@o.sharing(**o.JOB, memory=o.Memory, model=o.Model, output=o.Output)
def retranslate(
    given: o.Given,
    everything: Annotated[
        bool, typer.Option("--all", help="Every segment, untranslated and termless ones too.")
    ] = False,
    force: Annotated[
        bool, typer.Option(help="Put a term into a retranslation that comes without it.")
    ] = True,
) -> None:
    """Suggest a repair and a new translation for each flag.

    No file is changed: accept a suggestion in “termqa review”. The first use downloads a model.
    No text leaves this computer.
    """
    settings = o.job_settings(given)
    import msgspec

    from termqa import api
    from termqa.cli.progress import showing_progress
    from termqa.options import as_paths

    with showing_progress() as progress:
        setup = api.setup_for_terms(settings.terms, settings.options(), progress)
        result = api.checked(as_paths(settings.files), setup, settings.memory, o.processes())
        found = api.suggested(result, setup, settings.model, everything, force)
    if result.files:
        show(msgspec.json.encode({"segments": found}) if settings.is_json else _as_text(found))
    # With --all there is no need to warn that untranslated segments were not checked.
    tell("warning", *(n.text for n in result.notices if not everything or n.kind != "untranslated"))
    tell("error", *map(str, result.unchecked))
    raise typer.Exit(2 if result.unchecked else 0)


def _as_text(found: list["Suggestions"]) -> str:
    page = Page()
    repairs, fresh = sum(bool(s.repair) for s in found), sum(bool(s.retranslation) for s in found)
    total = f"{count(repairs, 'repair')} and {count(fresh, 'retranslation')}"
    lines = [line for offer in found for line in _lines(offer, page)]
    return "\n".join([*lines, f"{total} for {count(len(found), 'segment')}. No file was changed."])


def _lines(offer: "Suggestions", page: Page) -> Iterator[str]:
    from termqa.suggesting.differences import marked

    yield page.line(f"{offer.file}, segment ", offer.segment, "", "cyan", 2)
    repair = offer.repair and marked(offer.target, offer.repair)
    rows = [
        ("source", offer.source),
        ("target", offer.target),
        ("repair", repair or f"none: {offer.repair_reason}"),
        ("doubt", offer.repair_doubt),
        ("new", offer.retranslation or f"none: {offer.retranslation_reason}"),
        ("doubt", offer.retranslation_doubt),
    ]
    for label, text in rows:
        if text:
            yield page.line(f"  {label}".ljust(10) + text, indent=10)
    yield ""
