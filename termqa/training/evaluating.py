"""Measures models on translations that serve as references. No term is forced."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from termqa.jobs.batches import Tally, batches
from termqa.jobs.setup import Setup
from termqa.suggesting.suggester import Suggester
from termqa.suggesting.tasks import task_for
from termqa.training.annotating import documents_of
from termqa_importers.errors import InputError
from termqa_importers.records import Languages
from termqa_models import folders
from termqa_models.measures import Measures, Output, by_constraints, measures, significance
from termqa_models.tasks import Task

_BATCH = 64


class System(Struct, frozen=True):
    """A model, which was `constrained` by the terms or not told of them.

    The p-values are against the first system.
    """

    model: str
    constrained: bool
    overall: Measures
    by_constraints: dict[int, Measures]
    p_chrf: float | None
    p_bleu: float | None


def evaluate(
    files: Sequence[Path], setup: Setup, models: Sequence[str], tell: Callable[[str], None]
) -> list[System]:
    """Measure each model with and without terms. Training data stands for its test pairs."""
    if (files[0] / folders.DATA).exists():
        info = folders.read_info(files[0] / folders.DATA, folders.DataInfo)
        languages = Languages(info.source_lang, info.target_lang)
        setup.selection = replace(setup.selection, languages=languages)
        files = [files[0] / "test.jsonl"]
        if not folders.read_examples(files[0].parent, "test"):
            cure = "Annotate more pairs or terms"
            raise InputError(files[0], "no pair has a held-out term", cure)
    tasks, references, languages = _tasks(files, setup)
    has_terms = any(task.constraints for task in tasks)
    runs = {}
    for model in models:
        suggester = Suggester(model, languages, tell)
        for is_constrained in (False, True) if has_terms else (False,):
            runs[model, is_constrained] = _outputs(suggester, tasks, is_constrained, setup)
    p_values = significance(list(runs.values()), references)
    return [
        System(
            model or "default",
            constrained,
            measures(outputs, references),
            by_constraints(outputs, references),
            *p,
        )
        for ((model, constrained), outputs), p in zip(runs.items(), p_values, strict=True)
    ]


def _tasks(files: Sequence[Path], setup: Setup) -> tuple[list[Task], list[str], Languages]:
    tasks, references, pairs = [], [], set()
    for document in documents_of(files, setup):
        segments = [s for batch in batches(document, setup.skip, Tally()) for s in batch]
        has_terms = setup.banks.paths or any(segment.terms for segment in segments)
        checker = setup.checker(document) if has_terms else None
        pairs.add(checker.languages if checker else setup.languages(document))
        for segment in segments:
            # The model must learn nothing from a reference.
            plain = Task(segment.source, "", [], lambda text: [])
            tasks.append(task_for(replace(segment, target=""), checker) if checker else plain)
            references.append(segment.target)
    if not tasks:
        raise InputError(files[0], "it has no translations to measure against", "Give more data")
    if len(pairs) != 1 or not all(next(iter(pairs)).pair):
        cure = "Give translations in one pair of languages, with --source-lang and --target-lang"
        raise InputError(files[0], "its languages are several, or not known", cure)
    return tasks, references, pairs.pop()


def _outputs(
    suggester: Suggester, tasks: list[Task], is_constrained: bool, setup: Setup
) -> list[Output]:
    outputs: list[Output] = []
    for start in range(0, len(tasks), _BATCH):
        setup.progress(f"Translating: {start:,} of {len(tasks):,} segments")
        batch = tasks[start : start + _BATCH]
        given = batch if is_constrained else [replace(task, constraints=[]) for task in batch]
        for task, drafts in zip(batch, suggester.retranslator.drafts(given), strict=True):
            text, terms = drafts[0].text if drafts else "", len(task.constraints)
            missing = {fault.place for fault in task.faults(text) if fault.place}
            outputs.append(Output(text, terms, terms - len(missing)))
    return outputs
