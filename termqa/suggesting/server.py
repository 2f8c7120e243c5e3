"""Suggestions from a process of their own, so that a model never holds up a screen.

It reads pickled requests from the screen that started it, and answers in lines of JSON.
"""

import os
import pickle
import sys
from contextlib import suppress

import msgspec
from msgspec import Struct

from termqa.checks.checker import Checker
from termqa.suggesting.extras import using
from termqa.suggesting.records import Offer
from termqa.suggesting.repairs import Repairer
from termqa.suggesting.suggester import Suggester
from termqa_importers.errors import InputError
from termqa_importers.records import Languages


class Reply(Struct, frozen=True):
    """What the process answers: an offer, an error, or news of what it is doing."""

    offer: Offer | None = None
    error: str = ""
    news: str = ""


def serve(model: str) -> None:
    """Answer requests: each is a segment, with its checker unless that was sent last time."""
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")

    suggesters: dict[Languages, Suggester] = {}
    checker: Checker | None = None
    while True:
        segment, sent = pickle.load(sys.stdin.buffer)
        checker = sent or checker
        assert checker
        try:
            with using("retranslate"):
                if checker.languages not in suggesters:
                    suggesters[checker.languages] = Suggester(
                        model, checker.languages, lambda news: send(Reply(news=news))
                    )
                [offer] = suggesters[checker.languages].offers(
                    [segment], Repairer(checker, []), False, True
                )
            send(Reply(offer))
        except InputError as error:
            send(Reply(error=str(error)))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        serve(sys.argv[1])
