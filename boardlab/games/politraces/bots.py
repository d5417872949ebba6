"""The rulebook's three strategies, and a bot that plays by chance.

The three answer most questions alike. They differ in their aim, which `aim_of` works out afresh
at every question: to stand, to buy the Oil Derrick, or to put somebody else in office.
"""

from collections.abc import Mapping
from typing import Any, Literal

from boardlab.kit import Question, random_bot

from .content.constants import BACKERS_PROMISE, EXCHANGE_RATE, OIL_DERRICK, RESOURCES, VOTES, VOTES_TO_STAND
from .rules.deals import Offer
from .rules.election import on_the_ballot
from .rules.estate import owner_of, saleable, yield_of
from .rules.setup import has_oil_derrick
from .rules.state import Player, View
from .rules.treasury import resources_of, spare

Aim = Literal["stand", "win", "oil", "back"]

PATIENCE = 40  # Rounds that a bot waits for the Oil Derrick, or for a race worth joining in.
MARKUP = 3  # What a bot wants on top, to part with a property or a card.
ROUNDS_BETWEEN_OFFERS_TO_PEOPLE = 3  # Each one costs a person a click.


def candidate(view: View, question: Question) -> Any:
    """Builds early, saves for the fee, runs for office as soon as it can, then spends everything on Votes."""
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


def answer(view: View, question: Question, strategy: str) -> Any:
    """For any question that is not listed, the default is good enough."""
    if question.topic == "operations":  # Most questions are this one.
        return operate(view, question.options, strategy)
    me, options, about = view.me, question.options, question.about
    match question.topic:
        case "exchange.votes":
            return question.high
        case "trade":
            return offer_to_make(view, aim_of(view, strategy))
        case "trade.reply":
            return "accept" if is_welcome(view, about["offer"]) else "refuse"
        case "crisis_sale":
            return next(iter(saleable(me)), "decline")
        case "debt" if options[0] in me.estate:  # No exchange can help, so a property must go.
            return min(me.estate, key=view.edition.worth)
        case "chance.any" | "party.any":
            return take_the_scarcest(view, question.low)
        case "chance.sell" | "market.sell" if selling_up(view):
            return options[-1]
        case "market":
            return go_to_market(view, options, strategy)
        case "market.buy":
            return buy(view, options, strategy)
        case "visit" if is_worth_a_plea(view, about["key"]):
            return "ask_all"
        case "visit.shield" if view.edition.institutions[about["key"]].effect != "speech":
            return options[1]
        case "visit.offer":
            return plea(view, owner_of(view, about["key"]))
        case "visit.reply":
            # A toll is the owner's to lose. Waiving anything else costs nothing, but is still worth a price.
            forgone = about["waived"] if view.edition.institutions[about["key"]].effect == "toll" else 1
            return "accept" if is_welcome(view, about["offer"], forgone) else "refuse"
        case "crisis":
            return stay_in_a_crisis(view, about["resource"], strategy)
        case "channel" if aim_of(view, strategy) == "back" and candidates(view):
            return (favourite(view) or me).name
        case "party":
            return spare_votes(view, strategy)
        case "auction":
            return pick_a_lot(view, options)
        case "auction.buyer" if me.name in options:
            return me.name
        case "auction.reply":  # The Treasury would buy it back at the same price, so nothing can be lost.
            return "accept"
        case "pr" | "litigation":
            return sue_or_gain(view, options)
        case "protest" if rival := chief_rival(view, options):
            return rival.name
        case "ballot":
            return (me if me.name in options else favourite(view) or me).name
        case "runoff":  # The one that it has backed, or been backed by; or else either, by chance.
            return max(options, key=lambda name: (abs(me.favours.get(name, 0)), view.random()))
        case "appoint":  # Whoever gave the most; among equals, whoever has the most Votes.
            return max(view.others(me), key=lambda other: (me.favours.get(other.name, 0), other.votes)).name
        case "setup":
            return view.choice(options)
    return question.default


def operate(view: View, options: tuple[str, ...], strategy: str) -> str:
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
    """A gain is played at once. A card that sells property at a profit waits until the end is near."""
    cards = view.edition.chance
    good = [key for key in options if key in cards and (cards[key].effect != "sell" or selling_up(view))]
    return good[0] if good else None


def take_the_scarcest(view: View, amount: int) -> dict[str, int]:
    holdings, taken = view.me.holdings, dict.fromkeys(RESOURCES, 0)
    for _ in range(amount):
        taken[min(RESOURCES, key=lambda resource: holdings[resource] + taken[resource])] += 1
    return taken


def stay_in_a_crisis(view: View, resource: str, strategy: str) -> str:
    """A sector is the quickest way to its resource, but there is no Market in it."""
    short = shortfall(view, view.me)[resource]
    return "leave" if short > 2 and rounds_left(view) > 4 and aim_of(view, strategy) != "oil" else "stay"


def pays_for_itself(view: View, key: str) -> bool:
    estate = view.edition.properties[key]
    return yield_of(view, key) * rounds_left(view) > estate.worth - estate.crisis_worth


def go_to_market(view: View, options: tuple[str, ...], strategy: str) -> str:
    if "sell" in options and selling_up(view):
        return "sell"
    decks = [deck for deck in ("institutions", "investments") if deck in options]
    if not decks:
        return "decline"
    return decks[0] if view.me.resources >= 10 or strategy == "oligarch" else decks[-1]


def buy(view: View, options: tuple[str, ...], strategy: str) -> str:
    me, aim, properties = view.me, aim_of(view, strategy), view.edition.properties
    if strategy == "oligarch" and OIL_DERRICK in options:
        return OIL_DERRICK
    # So near the fee, a purchase would hold up standing by more than it brings in.
    if aim == "stand" and me.resources >= view.house_rules.fee * len(RESOURCES):
        return "decline"
    good = [key for key in options if key in properties and key != OIL_DERRICK]
    good = [key for key in good if pays_for_itself(view, key)]
    # The one that needs the least exchanging leaves the fewest resources untouched.
    return min(good, key=lambda key: sum(spare(me, properties[key].price).values()), default="decline")


def spare_votes(view: View, strategy: str) -> int:
    """Votes beyond the ten help to pay the fee, if they can be bought back at no loss."""
    price = view.house_rules.vote_price
    if aim_of(view, strategy) != "stand" or not price or price > EXCHANGE_RATE or selling_up(view):
        return 0
    return max(0, view.me.votes - VOTES_TO_STAND)


def pick_a_lot(view: View, options: tuple[str, ...]) -> str:
    """A rival's property before anybody else's, and never a backer's."""
    favours = view.me.favours
    lots = [key for key in options[1:] if favours.get(owner_of(view, key).name, 0) <= 0]
    return max(lots, key=lambda key: owner_of(view, key).candidate, default="decline")


def sue_or_gain(view: View, options: tuple[str, ...]) -> str:
    """Suing narrows a gap no more than gaining does, but it puts off a rival's call."""
    rival = chief_rival(view, options)
    if rival and rival.candidate and not view.state.called and rival.votes > view.me.votes + 10:
        return rival.name
    return view.me.name


# Aims: what a bot is after just now, and whom it backs.


def aim_of(view: View, strategy: str) -> Aim:
    me = view.me
    if me.candidate:
        return "win"
    if OIL_DERRICK in me.estate or view.state.called:
        return "back"
    if strategy == "candidate":
        return "stand"
    running_late = view.round > PATIENCE or rounds_left(view) <= 1
    if strategy == "oligarch":
        on_sale = has_oil_derrick(view) and OIL_DERRICK not in view.state.built.values()
        return "oil" if on_sale and not running_late else "stand"
    return "stand" if running_late and len(candidates(view)) < 2 else "back"


def rounds_left(view: View) -> int:
    """After this one, as far as anybody knows."""
    return 0 if view.time_called else view.last_round - view.round


def selling_up(view: View) -> bool:
    """Whether the end is so near that property is better sold than kept."""
    return rounds_left(view) <= 2


def candidates(view: View) -> list[Player]:
    return [player for player in view.players if player.candidate]


def savings_goal(view: View, player: Player) -> int:
    """How many of each resource a player can be taken to want: the fee, while they might still pay it."""
    if player.candidate or OIL_DERRICK in player.estate or view.state.called:
        return 0
    return view.house_rules.fee


def shortfall(view: View, player: Player) -> dict[str, int]:
    """By resource. A negative number is a surplus."""
    goal, holdings = savings_goal(view, player), player.holdings
    return {resource: goal - holdings[resource] for resource in RESOURCES}


def favourite(view: View) -> Player | None:
    """The Candidate already backed; or else the runner-up, if a gift would put them ahead; or the leader."""
    me = view.me
    standing = sorted((each for each in on_the_ballot(view) if each is not me), key=lambda each: -each.votes)
    if not standing:
        return None
    backed = max(standing, key=lambda each: each.favours.get(me.name, 0))
    if backed.favours.get(me.name, 0) >= view.house_rules.fee > 0:
        return backed
    price = view.house_rules.vote_price
    gift = (me.resources // price if price else 0) + (me.votes if me.oligarch else 0)
    return standing[1] if len(standing) > 1 and standing[1].votes + gift > standing[0].votes else standing[0]


def chief_rival(view: View, names: tuple[str, ...]) -> Player | None:
    others = [other for other in view.others(view.me) if other.name in names]
    return max(others, key=lambda other: (other.candidate, other.votes), default=None)


# Deals. A bot accepts only what leaves it no poorer, counting every resource alike, and it asks more for a
# property, a card or a Vote than it would pay. So no run of offers, however long, can drain it.


def bid(view: View, key: str) -> int:
    """The most that a bot would pay for one of something, in resources."""
    if key in view.edition.properties:
        estate = view.edition.properties[key]
        return min(estate.worth, estate.crisis_worth + yield_of(view, key) * rounds_left(view))
    if key == VOTES:
        return min(view.house_rules.vote_price or EXCHANGE_RATE, EXCHANGE_RATE)
    return 1


def asking_price(view: View, key: str) -> int:
    if key in view.edition.properties:
        return view.edition.properties[key].worth + MARKUP
    if key in view.edition.chance:
        card = view.edition.chance[key]
        return card.amount * (asking_price(view, VOTES) if card.asset == VOTES else 1) + MARKUP
    if key == VOTES:
        return max(view.house_rules.vote_price or EXCHANGE_RATE * 2, EXCHANGE_RATE) + 1
    return 1


def is_welcome(view: View, offer: Offer, forgone: int = 0) -> bool:
    """No poorer, and richer or nearer the fee. A promise counts for nothing, since nobody enforces it."""
    gets, gives = offer["give"], offer["take"]
    if not gives and not forgone:
        return True
    gain = sum(bid(view, key) * amount for key, amount in gets.items()) - forgone
    gain -= sum(asking_price(view, key) * amount for key, amount in gives.items())
    if gain < 0:
        return False
    nearer_the_fee = 0
    for resource, short in shortfall(view, view.me).items():
        if resource in gets or resource in gives:
            nearer_the_fee += max(short, 0) - max(short - gets.get(resource, 0) + gives.get(resource, 0), 0)
    return gain + nearer_the_fee > 0


def offer_to_make(view: View, aim: Aim) -> Offer | None:
    if aim == "back" and (present := gift(view)):
        return present
    return None if aim == "win" else swap(view)


def offer_of(partner: Player, give: Mapping[str, int], take: Mapping[str, int], promise: str = "") -> Offer:
    return {"to": partner.name, "give": give, "take": take, "promise": promise}


def swap(view: View) -> Offer | None:
    """One for one: what the bot has most to spare, to whoever lacks it and can spare what the bot lacks."""
    me = view.me
    goal, mine = savings_goal(view, me), me.holdings
    lacked = [resource for resource in RESOURCES if mine[resource] < goal]
    if not lacked or mine[surplus := max(RESOURCES, key=mine.__getitem__)] <= goal:
        return None
    may_ask_people = (view.round + me.seat) % ROUNDS_BETWEEN_OFFERS_TO_PEOPLE == 0
    best, most = None, 0
    for other in view.others(me):
        theirs = other.holdings
        for wanted in lacked if theirs[surplus] < goal else ():
            # Whoever saves at all saves for the same fee.
            is_useful = theirs[wanted] > goal and savings_goal(view, other)
            if is_useful and not other.away and (may_ask_people or view.is_bot(other)):
                amount = min(
                    mine[surplus] - goal, goal - theirs[surplus], goal - mine[wanted], theirs[wanted] - goal
                )
                if amount > most:
                    best, most = offer_of(other, {surplus: amount}, {wanted: amount}), amount
    return best


def gift(view: View) -> Offer | None:
    """All that the bot has, to its favorite, once there is a race to decide or no time to wait for one."""
    me, standing = view.me, len(candidates(view))
    if not standing or (standing < 2 and rounds_left(view) > 1):
        return None
    things = resources_of(me) | ({VOTES: me.votes} if me.oligarch and me.votes else {})
    worth_asking = sum(things.values()) >= (1 if rounds_left(view) <= 1 else 6)
    backed = favourite(view) if worth_asking else None
    if backed is None or backed.away:
        return None
    return offer_of(backed, things, {}, BACKERS_PROMISE)


def is_worth_a_plea(view: View, key: str) -> bool:
    institution = view.edition.institutions[key]
    costly = institution.effect == "police" or (institution.effect == "tax" and institution.amount > 2)
    return costly and view.me.resources > len(RESOURCES)


def plea(view: View, owner: Player) -> Offer | None:
    """Two of the bot's most plentiful resource, to be let off by an Institution's owner."""
    plentiful = max(RESOURCES, key=view.me.holdings.__getitem__)
    return offer_of(owner, {plentiful: 2}, {}) if view.me.holdings[plentiful] >= 2 else None
