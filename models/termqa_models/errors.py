"""The one error type of this package."""


class ModelError(Exception):
    """A model or its data cannot be used: which, what is wrong and what to do."""

    def __init__(self, subject: object, problem: str, cure: str) -> None:
        super().__init__(subject, problem, cure)
        self.subject, self.problem, self.cure = str(subject), problem, cure
