"""The rulebook's three strategies, and a bot that plays by chance.

The three answer most questions alike. They differ in their aim, which `aims.py` works out afresh
at every question: to stand, to buy the Oil Derrick, or to put somebody else in office.
"""

from typing import Any

from boardlab.games.politraces.bots.answers import answer
from boardlab.games.politraces.state import View
from boardlab.kit import Question, random_bot


def candidate(view: View, question: Question) -> Any:
    """Builds early, saves for the fee, stands as soon as it can, then spends everything on Votes."""
    return answer(view, question, "candidate")


def kingmaker(view: View, question: Question) -> Any:
    """Gathers resources, and gives them to a Candidate in the hope of being named Prime Minister."""
    return answer(view, question, "kingmaker")


def oligarch(view: View, question: Question) -> Any:
    """Saves for the Oil Derrick, then backs a Candidate. If the Derrick cannot be had, it stands."""
    return answer(view, question, "oligarch")


def random(view: View, question: Question) -> Any:
    """Chooses by chance, but lets nobody talk it into a bad deal."""
    if question.topic in ("trade.reply", "visit.reply", "auction.reply"):
        return answer(view, question, "candidate")
    if question.topic == "operations" and view.random() < 0.8:
        # Picking evenly here, it would fritter everything away at the Treasury before it ever rolled.
        return "candidacy" if "candidacy" in question.options else question.default
    return random_bot(view, question)


BOTS = {"candidate": candidate, "kingmaker": kingmaker, "oligarch": oligarch, "random": random}
