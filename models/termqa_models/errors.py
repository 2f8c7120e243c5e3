"""The one error type of this package, and the refusals that both trainers make."""

from pathlib import Path


class ModelError(Exception):
    """A model or its data cannot be used: which, what is wrong and what to do."""

    def __init__(self, subject: object, problem: str, cure: str) -> None:
        super().__init__(subject, problem, cure)
        self.subject, self.problem, self.cure = str(subject), problem, cure


def too_few_pairs(data: Path) -> ModelError:
    cure = "Annotate more pairs, or use a bank with more of their terms"
    return ModelError(data, "it has too few annotated pairs to train on", cure)


def folder_taken(out: Path) -> ModelError:
    problem = "it is not empty, nor of a run with this data and these options"
    return ModelError(out, problem, "Give the same ones to resume, or another --out")
