"""Which of the checks the user has chosen."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from termqa_importers.errors import InputError

if TYPE_CHECKING:
    from termqa.checks.checklist import Checklist

CHECKS = ("terms", "numbers", "tags", "untranslated", "consistency", "typography", "checklist")


class CheckChoice(Struct, frozen=True):
    """The checks that were `named`, or with none named every check that the job allows."""

    named: tuple[str, ...] = ()
    checklist: "Checklist | None" = None

    def __contains__(self, check: str) -> bool:
        return not self.named or check in self.named


ONLY_TERMS = CheckChoice(("terms",))


def checks_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """Read a list of checks, or a text that parts them by commas or spaces."""
    text = names if isinstance(names, str) else ",".join(names)
    named = set(text.lower().replace(",", " ").split())
    if unknown := named - set(CHECKS):
        problem = f"there is no check called “{min(unknown)}”"
        raise InputError("--checks", problem, f"Choose among {', '.join(CHECKS)}")
    return tuple(check for check in CHECKS if check in named)
