"""A bot's answer to each question. For any that is not listed, the default is good enough."""

from collections.abc import Callable
from typing import Any

from boardlab.games.politraces.bots import dealing
from boardlab.games.politraces.bots.aims import (
    Aim,
    aim_of,
    candidates,
    chief_rival,
    favourite,
    rounds_left,
    shortfall,
)
from boardlab.games.politraces.names import EXCHANGE_RATE, OIL_DERRICK, RESOURCES, VOTES_TO_STAND
from boardlab.games.politraces.rules.deals import Offer
from boardlab.games.politraces.rules.estate import owner_of, saleable, yield_of
from boardlab.games.politraces.rules.treasury import spare
from boardlab.games.politraces.state import View
from boardlab.kit import Question


def answer(view: View, question: Question, strategy: str) -> Any:
    decide = ANSWERS.get(question.topic)
    return decide(view, question, strategy) if decide else question.default


# Operations


def operate(view: View, question: Question, strategy: str) -> str:
    options = question.options
    if options[-1] in view.edition.chance and (card := card_to_play(view, options)):
        return card
    if options[0] == "roll":
        aim = aim_of(view, strategy)
        if aim == "stand" and "candidacy" in options:
            return "candidacy"
        if "trade" in options and not view.state.offers and offer_to_make(view, aim):
            return "trade"
    elif options[0] == "end_turn" and view.house_rules.vote_price:
        # On its last turn a bot turns all that it has into Votes. A Candidate never keeps resources.
        last_turn = rounds_left(view) <= 0
        if last_turn and saleable(view.me):
            return "crisis_sale"
        if "buy_votes" in options and (last_turn or view.me.candidate):
            return "buy_votes"
    return options[0]


def card_to_play(view: View, options: tuple[str, ...]) -> str | None:
    """A gain is played at once. A good price for property waits until the property has done its work."""
    cards = view.edition.chance
    return next(
        (key for key in options if key in cards and (cards[key].effect != "sell" or selling_up(view))), None
    )


def offer_to_make(view: View, aim: Aim) -> Offer | None:
    if aim == "back" and (gift := dealing.gift(view)):
        return gift
    return None if aim == "win" else dealing.swap(view)


def propose(view: View, question: Question, strategy: str) -> Offer | None:
    return offer_to_make(view, aim_of(view, strategy))


def selling_up(view: View) -> bool:
    return rounds_left(view) <= 2


def sell_if_done(view: View, question: Question, strategy: str) -> str:
    return question.options[-1] if selling_up(view) else "decline"


def sell_anything(view: View, question: Question, strategy: str) -> str:
    return next(iter(saleable(view.me)), "decline")


def take_the_scarcest(view: View, question: Question, strategy: str) -> dict[str, int]:
    holdings, taken = view.me.holdings, dict.fromkeys(RESOURCES, 0)
    for _ in range(question.low):
        taken[min(RESOURCES, key=lambda resource: holdings[resource] + taken[resource])] += 1
    return taken


def settle_debt(view: View, question: Question, strategy: str) -> str:
    """By exchange if it can, and otherwise by selling the cheapest property."""
    properties = view.edition.properties
    owned = [key for key in question.options if key in properties]
    return min(owned, key=lambda key: properties[key].worth, default=question.options[0])


# Cells


def stay_in_a_crisis(view: View, question: Question, strategy: str) -> str:
    """A sector is the quickest way to its resource, but there is no Market in it."""
    short = shortfall(view, view.me)[question.about["resource"]]
    return "leave" if short > 2 and rounds_left(view) > 4 and aim_of(view, strategy) != "oil" else "stay"


def pays_for_itself(view: View, key: str) -> bool:
    estate = view.edition.properties[key]
    return yield_of(view, key) * rounds_left(view) > estate.worth - estate.crisis_worth


def go_to_market(view: View, question: Question, strategy: str) -> str:
    options = question.options
    if "sell" in options and selling_up(view):
        return "sell"
    decks = [deck for deck in ("institutions", "investments") if deck in options]
    if not decks:
        return "decline"
    return decks[0] if view.me.resources >= 10 or strategy == "oligarch" else decks[-1]


def buy(view: View, question: Question, strategy: str) -> str:
    me, aim, properties = view.me, aim_of(view, strategy), view.edition.properties
    if strategy == "oligarch" and OIL_DERRICK in question.options:
        return OIL_DERRICK
    # So near the fee, a purchase would hold up standing by more than it brings in.
    if aim == "stand" and me.resources >= view.house_rules.fee * len(RESOURCES):
        return "decline"
    good = [key for key in question.options if key in properties and key != OIL_DERRICK]
    good = [key for key in good if pays_for_itself(view, key)]
    # The one that needs the least exchanging leaves the fewest resources untouched.
    return min(good, key=lambda key: sum(spare(me, properties[key].price).values()), default="decline")


def comply_or_plead(view: View, question: Question, strategy: str) -> str:
    institution = view.edition.institutions[question.about["key"]]
    costly = institution.effect == "police" or (institution.effect == "tax" and institution.amount > 2)
    return "ask_all" if costly and view.me.resources > len(RESOURCES) else "comply"


def use_shield(view: View, question: Question, strategy: str) -> str:
    welcome = view.edition.institutions[question.about["key"]].effect == "speech"
    return "decline" if welcome else question.options[1]


def praise(view: View, question: Question, strategy: str) -> str:
    backed = favourite(view) if aim_of(view, strategy) == "back" and candidates(view) else None
    return (backed or view.me).name


def sell_spare_votes(view: View, question: Question, strategy: str) -> int:
    """Votes beyond the ten help to pay the fee, if they can be bought back at no loss."""
    price = view.house_rules.vote_price
    if aim_of(view, strategy) != "stand" or not price or price > EXCHANGE_RATE or selling_up(view):
        return 0
    return max(0, view.me.votes - VOTES_TO_STAND)


def pick_a_lot(view: View, question: Question, strategy: str) -> str:
    """A rival's property before anybody else's, and never a backer's."""
    favours = view.me.favours
    lots = [key for key in question.options[1:] if favours.get(owner_of(view, key).name, 0) <= 0]
    return max(lots, key=lambda key: owner_of(view, key).candidate, default="decline")


def buy_the_lot(view: View, question: Question, strategy: str) -> str:
    return view.me.name if view.me.name in question.options else str(question.default)


def sue_or_gain(view: View, question: Question, strategy: str) -> str:
    """Suing narrows a gap no more than gaining does, but it puts off a rival's call."""
    rival = chief_rival(view, question.options)
    if rival and rival.candidate and not view.state.called and rival.votes > view.me.votes + 10:
        return rival.name
    return view.me.name


def protest(view: View, question: Question, strategy: str) -> str:
    rival = chief_rival(view, question.options)
    return rival.name if rival else str(question.default)


# The election


def cast_ballot(view: View, question: Question, strategy: str) -> str:
    return (view.me if view.me.name in question.options else favourite(view) or view.me).name


def appoint(view: View, question: Question, strategy: str) -> str:
    """Whoever gave the most; among equals, whoever has the most Votes."""
    favours = view.me.favours
    return max(view.others(view.me), key=lambda other: (favours.get(other.name, 0), other.votes)).name


ANSWERS: dict[str, Callable[[View, Question, str], Any]] = {
    "setup": lambda view, question, strategy: view.choice(question.options),
    "operations": operate,
    "exchange.votes": lambda view, question, strategy: question.high,
    "trade": propose,
    "trade.reply": dealing.reply_to_trade,
    "crisis_sale": sell_anything,
    "debt": settle_debt,
    "chance.any": take_the_scarcest,
    "chance.sell": sell_if_done,
    "market": go_to_market,
    "market.buy": buy,
    "market.sell": sell_if_done,
    "visit": comply_or_plead,
    "visit.shield": use_shield,
    "visit.offer": dealing.plea,
    "visit.reply": dealing.reply_to_visitor,
    "crisis": stay_in_a_crisis,
    "channel": praise,
    "party": sell_spare_votes,
    "party.any": take_the_scarcest,
    "auction": pick_a_lot,
    "auction.buyer": buy_the_lot,
    # The Treasury would buy it back at the same price, so there is nothing to lose.
    "auction.reply": lambda view, question, strategy: "accept",
    "pr": sue_or_gain,
    "litigation": sue_or_gain,
    "protest": protest,
    "ballot": cast_ballot,
    "appoint": appoint,
}
