"""`termqa model`, with `annotate` and `evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from termqa.cli import options as o
from termqa.cli.terminal import say, show, tell
from termqa.cli.train_commands import Seed, setup_opennmt, train
from termqa.messages import count, printable
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa_models.measures import Measures

model = typer.Typer(
    help="Build and measure a morph-masking model.", no_args_is_help=True, rich_markup_mode=None
)


@o.sharing(files=o.Files, terms=o.Terms, **o.BANK, **o.COLUMNS)
def annotate(
    given: o.Given,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="For the data.")] = None,
    scheme: Literal["morph-masking", "copy-and-inflect", "replace"] = "morph-masking",
    preview: Annotated[
        bool,
        typer.Option(
            "--preview", help="Only print each source with a bank's terms, as word￨factor."
        ),
    ] = False,
    seed: Seed = 1,
) -> None:
    """Make training data from translations.

    Without a bank, a dictionary is mined from the translations themselves.
    """
    settings = o.job_settings(given)
    from termqa.api import setup_for_terms
    from termqa.cli.progress import showing_progress
    from termqa.options import as_paths
    from termqa.training import annotating

    if not out and not preview:
        raise InputError(None, "No folder for the data", "Name one with --out, or give --preview")
    with showing_progress() as progress:
        setup = setup_for_terms(settings.terms, settings.options(), progress)
        if preview or not out:
            sources = list(annotating.preview(as_paths(settings.files), setup, scheme))
        else:
            done = annotating.annotate(as_paths(settings.files), setup, out, scheme, seed)
    if preview:
        show("\n".join(map(printable, sources)))
        return tell("warning", *setup.warnings)
    lines = (
        f"{split}: {count(number, 'pair')}, of which {done.annotated[split]:,} are annotated"
        for split, number in done.pairs.items()
    )
    show("\n".join([count(done.terms, "term"), *lines]))
    tell("warning", *setup.warnings)
    return tell("saved", str(out))


@o.sharing(terms=o.Terms, **o.BANK, **o.COLUMNS, output=o.Output)
def evaluate(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="References, or a folder of training data.")
    ],
    given: o.Given,
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="NAME", help="A hub's name or a folder. Repeat it."),
    ] = None,
) -> None:
    """Measure models, without constraints and with them: TCA, SCA, chrF++ and BLEU.

    No term is forced. Significance is against the first row, by paired bootstrap.
    """
    settings = o.job_settings(given | {"files": files})
    import msgspec

    from termqa.api import setup_for_terms
    from termqa.cli.progress import showing_progress
    from termqa.suggesting.extras import using

    with using("train"), showing_progress() as progress:
        from termqa.training import evaluating

        setup = setup_for_terms(settings.terms, settings.options(), progress)
        systems = evaluating.evaluate(files, setup, models or [settings.model], say)
    lines = [f"{'':<26}Segments    TCA    SCA chrF++   BLEU  p of chrF++ and BLEU"]
    for system in systems:
        p_values = "" if system.p_chrf is None else f"  {system.p_chrf:.3f} {system.p_bleu:.3f}"
        if not system.constrained:
            lines.append(printable(system.model))
        label = f"  {'with' if system.constrained else 'without'} constraints"
        lines.append(_row(label, system.overall) + p_values)
        lines += [_row(f"    {count(n, 'term')}", m) for n, m in system.by_constraints.items()]
    show(msgspec.json.encode({"systems": systems}) if settings.is_json else "\n".join(lines))
    tell("warning", *setup.warnings)


def _row(label: str, measures: "Measures") -> str:
    figures = (measures.tca, measures.sca, measures.chrf, measures.bleu)
    cells = "".join(f"{'–' if figure is None else figure:>7}" for figure in figures)
    return f"{label:<26}{measures.segments:>8,}{cells}"


for command in (annotate, train, evaluate, setup_opennmt):
    model.command()(command)
