"""`termqa retranslate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli import options as o
from termqa.cli.page import Page
from termqa.cli.terminal import show, tell
from termqa.messages import count

if TYPE_CHECKING:
    from termqa.suggesting.records import Suggestions


def retranslate(
    files: o.Files = None,
    terms: o.Terms = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every segment, untranslated and termless ones too.")
    ] = False,
    model: o.Model = "",
    force: Annotated[
        bool, typer.Option(help="Put a term into a retranslation that comes without it.")
    ] = True,
    memory: o.Memory = None,
    source_lang: o.SourceLang = "",
    target_lang: o.TargetLang = "",
    bank_langs: o.BankLangs = "",
    source: o.SourceColumn = "",
    target: o.TargetColumn = "",
    skip_locked: o.SkipLocked = None,
    skip_confirmed: o.SkipConfirmed = None,
    decisions: o.Decisions = None,
    output: o.Output = None,
) -> None:
    """Suggest a repair and a new translation for each flag.

    No file is changed: accept a suggestion in “termqa review”. The first use downloads a model.
    No text leaves this computer.
    """
    settings = o.job_settings(locals())
    import msgspec

    from termqa import api
    from termqa.cli.progress import showing_progress
    from termqa.options import as_paths

    with showing_progress() as progress:
        setup = api.setup_for(settings.terms, settings.options(), progress)
        result = api.checked(as_paths(settings.files), setup, settings.memory, o.processes())
        found = api.suggested(result, setup, settings.model, everything, force)
    if result.files:
        show(msgspec.json.encode({"segments": found}) if settings.is_json else _as_text(found))
    # With --all there is no need to warn that untranslated segments were not checked.
    tell("warning", *(own for own in result.warnings if not everything or "checked." not in own))
    tell("error", *map(str, result.unchecked))
    raise typer.Exit(2 if result.unchecked else 0)


def _as_text(found: list["Suggestions"]) -> str:
    page = Page()
    repairs, fresh = sum(bool(s.repair) for s in found), sum(bool(s.retranslation) for s in found)
    total = f"{count(repairs, 'repair')} and {count(fresh, 'retranslation')}"
    lines = [line for own in found for line in _lines(own, page)]
    return "\n".join([*lines, f"{total} for {count(len(found), 'segment')}. No file was changed."])


def _lines(own: "Suggestions", page: Page) -> Iterator[str]:
    from termqa.suggesting.differences import marked

    yield page.line(f"{own.file}, segment ", own.segment, "", "cyan", 2)
    rows = {
        "source": own.source,
        "target": own.target,
        "repair": marked(own.target, own.repair) if own.repair else f"none: {own.repair_reason}",
        "new": own.retranslation or f"none: {own.retranslation_reason}",
    }
    for label, text in rows.items():
        yield page.line(f"  {label}".ljust(10) + text, "", "", None, 10)
    yield ""
