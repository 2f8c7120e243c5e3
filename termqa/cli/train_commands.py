"""`termqa model train` and `termqa model setup-opennmt`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from termqa.cli.terminal import say, show, tell
from termqa.messages import count
from termqa_importers.errors import InputError

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]


def _number(text: str, least: int = 1) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="N", min=least, help=text)
    return option


def train(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="A folder that annotate wrote.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For the model.")],
    trainer: Literal["transformers", "opennmt"] = "transformers",
    base: Annotated[
        str,
        typer.Option(
            metavar="MODEL",
            help="A T5 or Marian model, by default google-t5/t5-base. For OpenNMT-py a baseline's "
            "folder or a checkpoint; with none, a baseline is trained.",
        ),
    ] = "",
    steps: Annotated[int | None, _number("The most steps.")] = None,
    batch: Annotated[int | None, _number("Pairs in a batch.")] = None,
    every: Annotated[int | None, _number("Steps between checkpoints.")] = None,
    rate: Annotated[float | None, _number("The learning rate.", 0)] = None,
    rank: Annotated[int, _number("Of LoRA. With 0, all weights are trained.", 0)] = 8,
    plain: Annotated[float, _number("Plain pairs for each annotated one.", 0)] = 2,
    swapped: Annotated[
        float | None,
        typer.Option(
            metavar="N", min=0, max=1, help="The share of annotated pairs whose terms are swapped."
        ),
    ] = None,
    seed: Seed = 1,
    config: Annotated[
        Path | None, typer.Option(metavar="TOML", help="OpenNMT-py's options, over the paper's.")
    ] = None,
    subwords: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A checkpoint's SentencePiece model.")
    ] = None,
    moses: Annotated[bool, typer.Option(help="OpenNMT-py's text is cut by Moses first.")] = True,
) -> None:
    """Train a model on annotated data, and export it to CTranslate2.

    It stops early when five checkpoints in a row are no better. After an interruption, the same
    command resumes. For several GPUs, run “accelerate launch -m termqa model train …”; OpenNMT-py
    uses all that there are by itself.
    """
    from termqa.suggesting.extras import using
    from termqa_importers.saving import writing
    from termqa_models.folders import Mix

    if trainer != "opennmt" and (config or subwords):
        problem = "--config and --subwords are for OpenNMT-py"
        raise InputError(None, problem, "Give --trainer opennmt, or leave them out")
    with using("train"), writing(out):
        out.mkdir(parents=True, exist_ok=True)
        if trainer == "opennmt":
            from termqa_models.opennmt import preparation, training

            given = {
                "train_steps": steps,
                "valid_steps": every,
                "learning_rate": rate,
                "seed": seed,
                "batch_size": batch,
            }
            options: dict[str, object] = {
                key: value for key, value in given.items() if value is not None
            }
            if batch:
                options["batch_type"] = "sents"
            mix = Mix(plain, 0.7 if swapped is None else swapped)
            start = Path(base) if base else None
            plan = preparation.Plan(start, subwords, moses, mix, config, options, _opennmt())
            training.train(data, out, plan, say)
        else:
            from termqa_models.training import Recipe, Training

            rate = (1e-3 if rank else 5e-5) if rate is None else rate
            base = base or "google-t5/t5-base"
            steps, batch, every = steps or 2000, batch or 16, every or 100
            recipe = Recipe(base, steps, batch, rate, rank, plain, every, seed, swapped or 0)
            run = Training(data, out, recipe, say)
            standing = run.run()
            if not run.is_leading:
                return
            taken = count(standing.step, "step")
            show(f"{taken}; the best perplexity is {standing.perplexity:.3f}.")
    tell("saved", f"{out}. Use it with --model {out}.")


def setup_opennmt() -> None:
    """Install OpenNMT-py in an environment of its own, which TERMQA_OPENNMT may name."""
    from termqa.suggesting.extras import using
    from termqa_importers.saving import writing
    from termqa_models.opennmt.environment import set_up

    folder = _opennmt()
    with using("train"), writing(folder):
        say(f"Installing OpenNMT-py and torch into {folder}. That takes some minutes.")
        set_up(folder)
    tell("saved", str(folder))


def _opennmt() -> Path:
    from platformdirs import user_data_path

    default = user_data_path("termqa", appauthor=False) / "opennmt"
    return Path(os.environ.get("TERMQA_OPENNMT") or default)
