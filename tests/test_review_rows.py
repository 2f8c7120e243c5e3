"""What the review's list and its last line say after a step."""

import asyncio

from conftest import flag_in, session_of
from reviewer import reviewing

BANK = [["en", "fr"], ["valve", "soupape"]]


def test_a_corrected_row_shows_the_corrected_words(write):
    start = "Avant de commencer le travail, et après avoir lu toutes les consignes de sécurité,"
    source = "Before you start work, and once you have read all the safety rules, open the valve."
    job = write("job.csv", [["en", "fr"], [source, f"{start} ouvrez le robinet."]])

    async def row():
        async with reviewing(job, write("bank.csv", BANK)) as reviewer:
            await reviewer.press("1")
            return next(line for line in reviewer.text.splitlines() if "2 corrected" in line)

    assert "la soupape" in asyncio.run(row())


def test_an_acceptance_does_not_tell_of_notes_that_are_hidden(write):
    texts = ["Open the valve, and close the valve.", "Ouvrez le robinet, et fermez-le."]
    session = session_of(write("job.csv", [["en", "fr"], texts]), write("bank.csv", BANK))
    session.attempt(lambda: session.steps.accept_all([flag_in(session, 2)], ["robinet"]))
    asyncio.run(session.recheck())
    assert "fewer" in {flag.kind for flag in session.review.flags.values()}
    assert "Accepted" in session.news and "raises" not in session.news
