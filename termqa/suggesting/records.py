"""What a model offers."""

from msgspec import Struct


class Offer(Struct, frozen=True):
    """A model's two suggestions. One that could not be verified is None, and has a reason."""

    retranslation: str | None
    repair: str | None
    retranslation_reason: str = ""
    repair_reason: str = ""


class Suggestions(Struct, frozen=True):
    """An offer, with the segment that it is for."""

    file: str
    segment: str
    source: str
    target: str
    retranslation: str | None
    repair: str | None
    retranslation_reason: str
    repair_reason: str
