"""The review's end of the process that runs the model. It works ahead of the reviewer."""

import asyncio
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from termqa.checks.checker import Checker
from termqa.review.job import Job, Unit
from termqa.suggesting import extras
from termqa.suggesting.records import Offer
from termqa.suggesting.server import Reply
from termqa.suggesting.suggester import chosen, converted
from termqa_importers.errors import InputError

_LONGEST_REPLY = 2**22


class Adviser:
    """Gets offers, or says in `status` why not. Nothing is downloaded until `run` is called."""

    def __init__(self, job: Job, model: str, changed: Callable[[], None]) -> None:
        self._job, self._model, self._changed = job, model, changed
        self._offers: dict[tuple[str, str, int], Offer] = {}
        self._wanted: list[Unit] = []
        self._has_work = asyncio.Event()
        self._sent: Checker | None = None
        self.is_running = self.may_start = False
        self.status = ""

    def is_ready(self) -> bool:
        """Whether the model is on this computer. If not, `status` says how to get it."""
        if not extras.is_installed("retranslate"):
            self.status = f"For a model's suggestions: {extras.install_command('retranslate')}"
            return False
        pairs = {place.languages for place in self._job.result.places}
        try:
            with extras.using("retranslate"):
                choices = [chosen(self._model, languages) for languages in pairs]
        except InputError as error:
            self.status = str(error)
            return False
        self.may_start = True
        if lacking := {choice.info.base for choice in choices if not converted(choice)}:
            self.status = f"For a model's suggestions, press g. It downloads {', '.join(lacking)}."
        return not lacking

    def _key(self, unit: Unit) -> tuple[str, str, int]:
        return unit.source, unit.text, id(self._job.checkers[unit.document])

    def offer(self, unit: Unit) -> Offer | None:
        return self._offers.get(self._key(unit))

    def want(self, units: list[Unit]) -> None:
        """Say which segments to translate next, in this order."""
        self._wanted = units
        self._has_work.set()

    async def run(self) -> None:
        self.is_running, self._sent = True, None
        self._say("Opening the model…")
        # -P keeps a file in the job's folder from being taken for a module.
        command = [sys.executable, "-P", "-m", "termqa.suggesting.server", self._model]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=_LONGEST_REPLY
        )
        try:
            error = ""
            while not error:
                if unit := next((u for u in self._wanted if not self.offer(u)), None):
                    error = await self._ask(process, unit)
                else:
                    self._has_work.clear()
                    await self._has_work.wait()
            self.is_running = False
            self._say(f"{error} Press g to try again.")
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _ask(self, process: Process, unit: Unit) -> str:
        """Get the offer for one segment, and return the error if there is one."""
        assert process.stdin and process.stdout
        key, checker = self._key(unit), self._job.checkers[unit.document]
        segment = replace(unit.passage.segment, target=unit.text)
        process.stdin.write(pickle.dumps((segment, None if checker is self._sent else checker)))
        self._sent = checker
        while line := await process.stdout.readline():
            reply = msgspec.json.decode(line, type=Reply)
            if reply.error:
                return reply.error
            if reply.offer:
                self._offers[key] = reply.offer
                self._say("Translating…")
                return ""
            self._say(f"{reply.news}…")
        return "The model stopped. “termqa retranslate” will say why."

    def _say(self, status: str) -> None:
        self.status = status
        self._changed()
