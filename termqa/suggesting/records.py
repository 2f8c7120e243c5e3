"""What a model offers."""

from msgspec import Struct


class Offer(Struct, frozen=True):
    """A model's translation, and a repair. One that is None has a reason."""

    retranslation: str | None
    repair: str | None
    retranslation_reason: str = ""
    repair_reason: str = ""
    # Why each is only a guess, if it is one.
    repair_doubt: str = ""
    retranslation_doubt: str = ""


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
    repair_doubt: str
    retranslation_doubt: str = ""
