"""`termqa correct`, `termqa decisions` and `termqa undo`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from termqa.cli import options as o
from termqa.cli.terminal import show, tell
from termqa.messages import command, count, printable
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.decisions.records import Decision
    from termqa.decisions.store import Store


class Check(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"
    OFF = "off"


@o.sharing(terms=o.Terms, **o.BANK, decisions=o.Decisions)
def correct(
    entry: Annotated[
        str, typer.Argument(metavar="ENTRY", help="Its term, or its location, such as “row 12”.")
    ],
    given: o.Given,
    sources: Annotated[
        list[str] | None, typer.Option("--term", metavar="TERM", help="A source term. Repeat it.")
    ] = None,
    targets: Annotated[
        list[str] | None,
        typer.Option("--translation", metavar="TERM", help="A right translation. Repeat it."),
    ] = None,
    forbidden: Annotated[
        list[str] | None,
        typer.Option("--forbid", metavar="TERM", help="A forbidden translation. Repeat it."),
    ] = None,
    as_written: Annotated[
        bool,
        typer.Option("--as-written", help="Take its brackets and slashes as part of the term."),
    ] = False,
    check: Annotated[
        Check | None,
        typer.Option(case_sensitive=False, help="What a miss is. With note, the note is shown."),
    ] = None,
) -> None:
    """Correct how one entry is read, without touching the bank.

    What you do not give stays as it is read now, and an empty term, as in --forbid "", clears that
    list. The decision is kept beside the bank, and every command honours it.
    """
    settings = o.bank_settings(given)
    from termqa.decisions.corrections import Change, correct_entry
    from termqa.options import banks_in, selection_in
    from termqa.reporting.terms_output import entry_lines

    options = settings.options()
    change = Change(sources, targets, forbidden, check and check.value, as_written)  # type: ignore[arg-type]
    made = correct_entry(
        banks_in(settings.terms, options), selection_in(options).languages, entry, change
    )
    for reading, decision, path in made:
        show("\n".join(entry_lines(reading)))
        way_back = f"Take it back with “termqa undo {decision.id}”."
        tell("saved", f"decision {decision.id} in {path}. {way_back}")


def decisions(
    files: o.Files = None,
    terms: o.Terms = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List also what was undone, replaced or saved.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(
            "--export-terms", metavar="FILE", help="Write the added terms to .xlsx, .csv or .tbx."
        ),
    ] = None,
    decisions: o.Decisions = None,
    output: o.Output = None,
) -> None:
    """List the decisions that are in force for a job and its banks."""
    import msgspec

    stores = _stores(files, terms, decisions)
    if export:
        return _export_terms(stores, export)
    listed = [
        pair for store in stores for pair in store.states() if everything or _is_listed(*pair)
    ]
    listed.sort(key=lambda pair: pair[0].at)
    if output == o.Format.JSON:
        records = [msgspec.to_builtins(d) | {"state": state or "in force"} for d, state in listed]
        show(msgspec.json.encode({"decisions": records}))
    else:
        lines = [
            f"{d.id}  {d.at[:10]}  {state and f'({state}) '}{d}{_bank_of(d)}" for d, state in listed
        ]
        lines = lines or [f"No decisions in {' or '.join(str(store.path) for store in stores)}."]
        show("\n".join(map(printable, lines)))
    return None


def _export_terms(stores: list["Store"], path: Path) -> None:
    """Write the terms that were added to the banks at hand or, where there is none, to the job."""
    from termqa.decisions.corrections import export_added
    from termqa.decisions.records import AddedTerm

    served = [file for store in stores for file in store.serves]
    added = [d for store in stores for d in store.on_entries() if isinstance(d, AddedTerm)]
    own = [term for term in added if any(term.is_for(file.name) for file in served)]
    terms = {term.about: term for term in own or (term for term in added if not term.bank)}
    if added and not terms:
        raise InputError(None, "The added terms are another bank's", "Name it with --terms")
    for written in export_added(list(terms.values()), path, served):
        tell("saved", str(written))


@o.sharing(**o.JOB)
def adopt(
    given: o.Given,
    origin: Annotated[
        str, typer.Option("--from", metavar="NAME", help="The bank that they were made for.")
    ] = "",
    none: Annotated[
        bool, typer.Option("--none", help="Take none, and stop offering them.")
    ] = False,
) -> None:
    """Give a job's banks the decisions that were made for a bank with another name.

    Use it for a new version of a bank. With “--from unassigned”, it keeps the decisions of
    termqa 0.1, which hold for every bank, to these.
    """
    settings = o.job_settings(given)
    from termqa import api
    from termqa.decisions import adopting
    from termqa.options import as_paths

    setup, files = api.setup_for(settings.terms, settings.options(), None), as_paths(settings.files)
    result = api.checked(files, setup, None, o.processes())
    if not result.places:
        raise result.unchecked[0]
    offer = adopting.chosen(setup.offers(result.paths), origin)
    if none:
        adopting.decline(offer, setup.stores)
        return show(printable(f"The decisions for {offer.origin} will not be offered again."))
    step, banks = adopting.adopt(offer, setup.stores), (f"--terms={b}" for b in setup.banks.paths)
    where = [f"--decisions={settings.decisions}"] if settings.decisions else []
    way_back = command("termqa", "undo", step, *files, *banks, *where)
    adopted = count(len(offer.decisions), "decision")
    return show(printable(f"Adopted {adopted}. Take that back with “{way_back}”."))


def _is_listed(decision: "Decision", state: str) -> bool:
    """Whether it is in force, and was not merely implied by another."""
    return not state and not getattr(decision, "implied_by", "")


def _bank_of(decision: "Decision") -> str:
    return f"  [{bank}]" if (bank := getattr(decision, "bank", "")) else ""


def undo(
    name: Annotated[
        str, typer.Argument(metavar="ID", help="The code that “termqa decisions” shows before it.")
    ] = "",
    files: o.Files = None,
    terms: o.Terms = None,
    decisions: o.Decisions = None,
) -> None:
    """Take a decision back. To undo an undo puts the decision in force again."""
    from termqa.cli.edit_commands import report_save
    from termqa.cli.settings import settings_near
    from termqa.decisions import store
    from termqa.jobs.bulk_edits import STEP, undo_step

    if not name:
        cure = "“termqa decisions” lists each with its code: type that after “termqa undo”"
        raise InputError(None, "No decision is named", cure)
    stores = _stores(files, terms, decisions)
    if name.startswith(STEP):
        chosen = decisions or settings_near(files or []).decisions
        report_save(
            undo_step(name, stores, files or [], Path(chosen) if chosen else None), "undone"
        )
    decision = store.undo(stores, name)
    show(printable(f"Undone: {decision}"))


def _stores(
    files: list[Path] | None, terms: list[Path] | None, chosen: Path | None
) -> list["Store"]:
    """Open the stores of what is named, or of the working folder's job, or of that folder."""
    from termqa.cli.settings import for_banks, settings_near
    from termqa.decisions.store import Stores

    saved = for_banks({"terms": terms}) if terms and not files else settings_near(files or [])
    beside = [*(files or map(Path, saved.files)), *(terms or map(Path, saved.terms))] or [Path()]
    stores = Stores(chosen or (Path(saved.decisions) if saved.decisions else None)).of(beside)
    tell("warning", *(warning for store in stores for warning in store.warnings))
    return stores
