"""`termqa model annotate`, `termqa model train` and `termqa model evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from termqa.cli import options as o
from termqa.cli.page import count
from termqa.cli.terminal import printable, say, show, tell
from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa_models.measures import Measures

model = typer.Typer(
    help="Build and measure a morph-masking model.", no_args_is_help=True, rich_markup_mode=None
)


Data = Annotated[Path, typer.Argument(metavar="DATA", help="A folder that annotate wrote.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]


@model.command()
def annotate(
    files: o.Files = None,
    terms: o.Terms = None,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help="For the data.")] = None,
    scheme: Literal["morph-masking", "copy-and-inflect", "replace"] = "morph-masking",
    preview: Annotated[
        bool, typer.Option("--preview", help="Only print each source, as word￨factor.")
    ] = False,
    seed: Seed = 1,
    source_lang: o.SourceLang = "",
    target_lang: o.TargetLang = "",
    bank_langs: o.BankLangs = "",
    source: o.SourceColumn = "",
    target: o.TargetColumn = "",
) -> None:
    """Make training data from translations.

    Without a bank, a dictionary is mined from the translations themselves.
    """
    settings = o.job_settings(locals())
    from termqa.api import setup_for
    from termqa.cli.progress import showing_progress
    from termqa.modelling import annotating
    from termqa.options import as_paths

    if not out and not preview:
        raise InputError(None, "No folder for the data", "Name one with --out, or give --preview")
    with showing_progress() as progress:
        setup = setup_for(settings.terms, settings.options(), progress)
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


@model.command()
def train(
    data: Data,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For the model.")],
    base: Annotated[
        str, typer.Option(metavar="MODEL", help="A T5 or Marian model: a hub name or a folder.")
    ] = "google-t5/t5-base",
    steps: Annotated[int, typer.Option(metavar="N", min=1, help="The most batches.")] = 2000,
    batch: Annotated[int, typer.Option(metavar="N", min=1, help="Pairs in a batch.")] = 16,
    rank: Annotated[
        int, typer.Option(metavar="N", min=0, help="Of LoRA. With 0, all weights are trained.")
    ] = 8,
    rate: Annotated[
        float | None, typer.Option(metavar="X", min=0, help="0.001 with LoRA, else 0.00005.")
    ] = None,
    plain: Annotated[
        float, typer.Option(metavar="X", min=0, help="Plain pairs for each annotated one.")
    ] = 2,
    every: Annotated[int, typer.Option(metavar="N", min=1, help="Steps to a checkpoint.")] = 100,
    seed: Seed = 1,
) -> None:
    """Fine-tune a model on annotated data, and export it to CTranslate2.

    It stops early when five checkpoints in a row are no better. After an interruption, the same
    command resumes. For several GPUs, run “accelerate launch -m termqa model train …”.
    """
    from termqa.suggesting.extras import using
    from termqa_importers.saving import writing

    with using("train"), writing(out):
        from termqa_models.training import Recipe, Training

        rate = rate or (1e-3 if rank else 5e-5)
        training = Training(
            data, out, Recipe(base, steps, batch, rate, rank, plain, every, seed), say
        )
        standing = training.run()
    if training.is_leading:
        show(
            f"{count(standing.step, 'step')}, with a best perplexity of {standing.perplexity:.3f}."
        )
        tell("saved", f"{out}. Use it with --model {out}.")


@model.command()
def evaluate(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="References, or a folder of training data.")
    ],
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="NAME", help="A hub's name or a folder. Repeat it."),
    ] = None,
    terms: o.Terms = None,
    source_lang: o.SourceLang = "",
    target_lang: o.TargetLang = "",
    bank_langs: o.BankLangs = "",
    source: o.SourceColumn = "",
    target: o.TargetColumn = "",
    output: o.Output = None,
) -> None:
    """Measure models, without constraints and with them: TCA, SCA, chrF++ and BLEU.

    No term is forced. Significance is against the first row, by paired bootstrap.
    """
    settings = o.job_settings(locals())
    import msgspec

    from termqa.api import setup_for
    from termqa.cli.progress import showing_progress
    from termqa.suggesting.extras import using

    with using("train"), showing_progress() as progress:
        from termqa.modelling import evaluating

        setup = setup_for(settings.terms, settings.options(), progress)
        systems = evaluating.evaluate(files, setup, models or [settings.model], say)
    lines = [f"{'':<26}Segments    TCA    SCA chrF++   BLEU  p of chrF++ and BLEU"]
    for own in systems:
        p_values = "" if own.p_chrf is None else f"  {own.p_chrf:.3f} {own.p_bleu:.3f}"
        lines += [printable(own.model)] * (not own.constrained)
        lines.append(_row(f"  {'with' if own.constrained else 'without'} constraints", own.overall))
        lines[-1] += p_values
        lines += [_row(f"    {count(n, 'term')}", m) for n, m in own.by_constraints.items()]
    show(msgspec.json.encode({"systems": systems}) if settings.is_json else "\n".join(lines))
    tell("warning", *setup.warnings)


def _row(label: str, measures: "Measures") -> str:
    figures = (measures.tca, measures.sca, measures.chrf, measures.bleu)
    cells = "".join(f"{'–' if own is None else own:>7}" for own in figures)
    return f"{label:<26}{measures.segments:>8,}{cells}"
