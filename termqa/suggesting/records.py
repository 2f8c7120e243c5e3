"""What a model offers."""

from msgspec import Struct


class Offer(Struct, frozen=True):
    """A suggestion that could not be verified is None, and then has a reason."""

    retranslation: str | None
    repair: str | None
    retranslation_reason: str = ""
    repair_reason: str = ""


class Suggestions(Struct, frozen=True):
    """For one segment. One that could not be verified is None, and then has a reason."""

    file: str
    segment: str
    source: str
    target: str
    retranslation: str | None
    repair: str | None
    retranslation_reason: str
    repair_reason: str
