"""Three bots that differ only in their choice of dice, so that comparing them shows what it is worth."""

from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from operator import add

from boardlab.games.yes_we_can.content import DECLINE
from boardlab.games.yes_we_can.money import tax_due
from boardlab.games.yes_we_can.odds import NO_DOUBLES, WAYS, extra_landings, landings_by_cell, throw_of
from boardlab.games.yes_we_can.planning import mean_wage, outlook, turns_ahead
from boardlab.games.yes_we_can.state import MONEY, ONE_DIE, TWO_DICE, View
from boardlab.kit import Question


def one_die(view: View, question: Question) -> str | int:
    """Always works less."""
    return ONE_DIE if question.topic == "move" else common_sense(view, question)


def two_dice(view: View, question: Question) -> str | int:
    """Always works harder."""
    return TWO_DICE if question.topic == "move" else common_sense(view, question)


def planner(view: View, question: Question) -> str | int:
    """Takes the dice that lose least over the next few turns, from where it stands."""
    if question.topic != "move":
        return common_sense(view, question)
    me, worth = view.me, outlook(view).over(turns_ahead(view))
    cell, harder = me.cell, throw_of(me, TWO_DICE)
    lead = worth[harder][cell] - worth[ONE_DIE][cell]
    risks, more_hits = extra_landings(view.board, cell, harder), 0
    for other in view.players:
        if other is not me:
            for button in other.buttons:
                more_hits += risks[button]
    lead -= more_hits * view.edition.sums.button_fee // WAYS
    return TWO_DICE if lead > 0 else ONE_DIE


def common_sense(view: View, question: Question) -> str | int:
    if question.topic == "tax":
        return tax_due(view, view.me)
    decide = DECISIONS.get(question.topic)
    return decide(view, question) if decide else str(question.default)


def swap_a_poor_career(view: View, question: Question) -> str:
    return "swap" if mean_wage(view.edition, view.me) < view.edition.mean_wage else "keep"


def take_a_good_bet(view: View, question: Question) -> str:
    """One that gains on average, and whose loss is not the end."""
    card = view.edition.ambition[question.about["card"]]
    good = card.mean_gain(question.about["swapped"]) > 0 and card.loss < view.me.holdings[MONEY]
    return "roll" if good else DECLINE


def place_in_their_path(view: View, question: Question) -> str:
    """In the long run all cells are alike, so what counts is the opponents' next turn."""
    free = question.options[1:]  # The first is to decline.
    return max(free, key=next_landings(view).__getitem__, default=DECLINE)


def sell_for_a_better_job(view: View, question: Question) -> str:
    if view.edition.mean_wage - mean_wage(view.edition, view.me) <= view.edition.sums.button_fee:
        return DECLINE
    return min(view.me.buttons, key=next_landings(view).__getitem__)


def play_on_if_it_pays(view: View, question: Question) -> str:
    """An extra turn brings all that lies ahead one turn nearer, so it must pay both now and later."""
    ahead, turns, cell = outlook(view), turns_ahead(view), view.me.cell

    def best(turns: int, harder: str) -> int:
        return max(ahead.over(turns)[throw][cell] for throw in (ONE_DIE, harder))

    pays = best(1, NO_DOUBLES) > 0 and best(turns + 1, NO_DOUBLES) > best(turns, TWO_DICE)
    return "play" if pays else DECLINE


def next_landings(view: View) -> dict[str, int]:
    """The ways in which opponents can land on each cell in their next turn, with either choice of dice."""
    ways: Iterable[int] = repeat(0)
    for other in view.others(view.me):
        ways = map(add, ways, landings_by_cell(view.board, other.cell))
    return dict(zip(view.board, ways, strict=False))


DECISIONS: Mapping[str, Callable[[View, Question], str]] = {
    "land_career": swap_a_poor_career,
    "ambition": take_a_good_bet,
    "organize": place_in_their_path,
    "sell_button": sell_for_a_better_job,
    "well_rested": play_on_if_it_pays,
}
