"""Whatever is done in a review, it ends with the alarms that a new check finds."""

import asyncio
import random
from collections import Counter

import pytest

import termqa
from conftest import session_of
from termqa.review import proposals
from termqa.review.cursor import LEVELS

BANK = [["en", "fr"], ["valve", "soupape"], ["tank", "réservoir"]]
ROWS = [
    ["Open the valve.", "Ouvrez le robinet."],
    ["Open the valve.", "Ouvrez la vanne."],
    ["The valves of the tank", "Les robinets de la cuve"],
    ["The tank holds 200 litres.", "La cuve contient 20 litres."],
    ["Shut the hatch.", "Fermez la la porte."],
    ["Shut the hatch.", ""],
]
STANDING = ("open", "confirmed", "queried")


async def take_a_step(session, choose):
    steps, cursor = session.steps, session.cursor
    cursor.go_to(flag := choose(list(session.review.flags.values())))
    cursor.level, unit = choose(LEVELS), choose(session.job.units)
    is_for_job = choose([True, False])
    fixes = proposals.fixes(session.review, session.suggestions, cursor.scope())
    ways = [
        lambda: steps.judge_all(cursor.scope() or [flag], choose([True, False])),
        lambda: steps.judge_all([flag], None, "Why?"),
        lambda: steps.accept_all([flag], [flag.instead or ""], is_for_job),
        lambda: steps.mute(flag, is_for_job),
        lambda: steps.add_term(unit, "hatch", "trappe"),
        lambda: steps.edit(unit, unit.text, choose([target for _, target in ROWS])),
        lambda: steps.edit_all([each.change for each in fixes if not each.fault], flag),
        steps.undo,
        steps.undo,
        steps.redo,
    ]
    session.attempt(choose(ways))
    if work := session.recheck():
        await work
    if choose(range(10)) == 0:
        await session.save()
        session.look_around()


@pytest.mark.parametrize("seed", range(6))
def test_the_review_and_a_check_agree(write, seed):
    files = [write(name, [["en", "fr"], *ROWS[n:]]) for n, name in enumerate(["a.csv", "b/b.csv"])]
    bank, choose = write("bank.csv", BANK), random.Random(seed).choice
    session = session_of(files, bank)

    async def review():
        for _ in range(40):
            await take_a_step(session, choose)
        await session.save()
        session.look_around()

    asyncio.run(review())
    states = ((f, session.review.state(f)) for f in session.review.flags.values() if f.is_alarm)
    shown = Counter((f.file, f.segment, f.kind, state) for f, state in states if state in STANDING)
    alarms = (finding for finding in termqa.check(files, bank).findings if finding.is_alarm)
    assert shown == Counter((f.file, f.segment, f.kind, f.decision or "open") for f in alarms)
