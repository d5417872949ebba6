"""Four ways to live. Each is `careful` with one idea of its own, and none knows any card by name."""

from typing import Any

from boardlab.games.bootstraps.cards import Chance, Item
from boardlab.games.bootstraps.effects import next_to
from boardlab.games.bootstraps.state import (
    ADDICTION,
    COLLEGE,
    COLLEGE_JOY,
    DEGREE,
    DEGREE_PAY,
    GIFT_FOR_A_JOY,
    JOY,
    MONEY,
    Player,
    View,
    can_gain_joy,
    capped,
    college_fee,
    needed_next_turn,
    rent,
)
from boardlab.kit import Question

JOY_WORTH = 0.6  # In money, to somebody who is running out of it.
WORTH_THE_TROUBLE = 1.0  # A plan must promise more money than this.
SAFE_CHEER_PRICE = 2  # Up to this price, a card is better than the risk of a drink.


def careful(view: View, question: Question) -> Any:
    """Saves, keeps its spirits up, spends only on what pays for itself, and never turns to crime."""
    match question.topic:
        case "bonus":
            return careful_action(view, question.options)
        case "setup.apartment":
            return max(question.options, key=lambda home: home_worth(view, home))
        case "event.choice":
            choices = view.edition.events[question.about["card"]].choices
            return max(question.options, key=lambda key: worth(view, choices[key]) - choices[key].price)
        case "shop.card":
            return (needs_joy(view) and cheapest_cheer(view)) or best_buy(view) or question.default
        case "help.who":
            return poorest(view).name
        case "help.amount":
            return min(GIFT_FOR_A_JOY, question.high)
    return question.default


def student(view: View, question: Question) -> Any:
    """College first, whenever it is safe and the degree can still come before the last payday."""
    if question.topic == "bonus" and "college" in question.options:
        held = view.me.holdings
        in_time = DEGREE - held[COLLEGE] <= rounds_left(view)
        safe = spare_money(view) >= college_fee(view) and (held[JOY] > COLLEGE_JOY or not view.me.joyless)
        if in_time and safe:
            return "college"
    return careful(view, question)


def gambler(view: View, question: Question) -> Any:
    """Turns to crime when short: of the next rent, or of the goal if things go on as they are."""
    if question.topic == "bonus" and "crime" in question.options and not needs_joy(view):
        short_of_goal = forecast(view) < view.house_rules.retire_money
        if short_of_goal or spare_money(view) < 0:
            return "crime"
    return careful(view, question)


def helper(view: View, question: Question) -> Any:
    """Gives to the poorest player, when it can spare the gift and would still have as much as they."""
    if question.topic == "bonus" and "help" in question.options and not needs_joy(view):
        money = view.me.holdings[MONEY]
        ahead = money - GIFT_FOR_A_JOY >= poorest(view).holdings[MONEY] + GIFT_FOR_A_JOY
        secure = rounds_left(view) or money - GIFT_FOR_A_JOY >= view.house_rules.retire_money
        if ahead and secure and spare_money(view) >= GIFT_FOR_A_JOY:
            return "help"
    return careful(view, question)


def careful_action(view: View, options: tuple[str, ...]) -> str:
    if needs_joy(view):
        return cheer_up(view, options)
    if "shop" in options and best_buy(view):
        return "shop"
    if "college" in options and college_pays(view):
        return "college"
    if "change_job" in options and new_job_pays(view):
        return "change_job"
    return "pass"


# Keeping going


def rounds_left(view: View) -> int:
    return view.last_round - view.round


def spare_money(view: View) -> int:
    """What can be spent without going broke now, or missing the next rent."""
    return view.me.holdings[MONEY] - max(1, needed_next_turn(view, view.me))


def needs_joy(view: View) -> bool:
    """Whether ending this turn as things stand would lose the game for want of joy."""
    me = view.me
    return not me.holdings[JOY] and (me.joyless or not rounds_left(view))


def cheer_up(view: View, options: tuple[str, ...]) -> str:
    me = view.me
    card = cheapest_cheer(view) if "shop" in options else None
    can_drink = "drink" in options and not me.holdings[ADDICTION]
    # In the last round an addiction comes too late to cost anything.
    if card and (not can_drink or (view.edition.shop[card].price <= SAFE_CHEER_PRICE and rounds_left(view))):
        return "shop"
    if can_drink:
        return "drink"
    if "help" in options and me.holdings[MONEY] > GIFT_FOR_A_JOY and can_gain_joy(view, me):
        return "help"
    return "pass"


def cheapest_cheer(view: View) -> str | None:
    """The cheapest card on sale that is sure to bring joy now."""
    shop, me = view.edition.shop, view.me
    cheering = [
        card
        for card in view.state.on_sale
        if shop[card].joy > 0 and shop[card].price < me.holdings[MONEY] and can_gain_joy(view, me)
    ]
    return min(cheering, key=lambda card: shop[card].price, default=None)


def poorest(view: View) -> Player:
    return min(view.others(view.me), key=view.wealth)


# What things are worth, in money, between now and the end


def wage(view: View, job: str, home: str) -> float:
    terms = view.edition.jobs[job]
    return max(terms.mean_pay, view.house_rules.minimum_wage) + (terms.fare if terms.near == home else 0)


def job_worth(view: View, job: str, home: str) -> float:
    return wage(view, job, home) + JOY_WORTH * view.edition.jobs[job].joy


def any_job_worth(view: View, home: str) -> float:
    jobs = view.edition.jobs
    return sum([job_worth(view, job, home) for job in jobs]) / len(jobs)


def home_worth(view: View, home: str) -> float:
    """A turn in this home, with the player's job or, before the roll, with any."""
    terms, job = view.edition.apartments[home], view.me.job
    earned = job_worth(view, job, home) if job else any_job_worth(view, home)
    return earned + JOY_WORTH * terms.joy + view.edition.event_money[home] - capped(view, terms.rent)


def forecast(view: View) -> float:
    """Money at the end, if every turn to come is an average one."""
    me = view.me
    income = wage(view, me.job, me.home) + view.house_rules.basic_income + view.edition.event_money[me.home]
    income += DEGREE_PAY * (me.holdings[COLLEGE] >= DEGREE) - me.holdings[ADDICTION]
    return me.holdings[MONEY] + rounds_left(view) * (income - capped(view, rent(view, me)))


def college_pays(view: View) -> bool:
    held = view.me.holdings
    missing = DEGREE - held[COLLEGE]
    paydays = rounds_left(view) - missing + 1
    gain = paydays * DEGREE_PAY - missing * (college_fee(view) + JOY_WORTH * COLLEGE_JOY)
    return gain > WORTH_THE_TROUBLE and held[JOY] > COLLEGE_JOY and spare_money(view) >= college_fee(view)


def new_job_pays(view: View) -> bool:
    me, paydays = view.me, rounds_left(view) - 1
    if paydays < 3:  # Too few to make up for the one that is lost.
        return False
    now = job_worth(view, me.job, me.home)
    gain = paydays * (any_job_worth(view, me.home) - now) - now
    return gain > WORTH_THE_TROUBLE and spare_money(view) > 2 * needed_next_turn(view, me)


def best_buy(view: View) -> str | None:
    """The card on sale that pays for itself best, if any does."""
    shop, spare = view.edition.shop, spare_money(view)
    best, best_gain = None, WORTH_THE_TROUBLE
    for card in view.state.on_sale:
        item = shop[card]
        if item.price <= spare and (gain := item_worth(view, item) - item.price) > best_gain:
            best, best_gain = card, gain
    return best


def item_worth(view: View, item: Item) -> float:
    lasting = item.lasting
    if lasting is None:
        return worth(view, item)
    each_turn: float = lasting.earns + lasting.saves
    if lasting.joy:
        each_turn += lasting.joy * joy_worth(view)
    if lasting.covers:
        each_turn += view.edition.mean_loss[lasting.covers]
    return each_turn * rounds_left(view)


def joy_worth(view: View) -> float:
    """Joy beyond what will last the game is worth nothing."""
    me, edition = view.me, view.edition
    drift = edition.apartments[me.home].joy + edition.jobs[me.job].joy
    plenty = me.holdings[JOY] + min(drift, 0) * rounds_left(view) > 2
    return 0 if plenty or not can_gain_joy(view, me) else JOY_WORTH


def worth(view: View, chance: Chance) -> float:
    """What a card's effect is worth on average. Of a roll, only the money and joy are counted."""
    me, edition, left = view.me, view.edition, rounds_left(view)
    total = chance.mean_money + chance.from_richest - chance.to_poorest
    if chance.mean_joy:
        total += chance.mean_joy * joy_worth(view)
    if chance.miss_work:
        total -= wage(view, me.job, me.home)
    if chance.recover:
        total += me.holdings[ADDICTION] * left
    if chance.college and 0 < DEGREE - me.holdings[COLLEGE] <= chance.college:
        total += DEGREE_PAY * left
    if chance.job == "new":
        total += left * (any_job_worth(view, me.home) - job_worth(view, me.job, me.home))
    elif chance.job != "same" and (job := next_to(me.job, edition.jobs_by_pay, chance.job)):
        total += left * (job_worth(view, job, me.home) - job_worth(view, me.job, me.home))
    if chance.apartment != "same" and (home := next_to(me.home, edition.homes_by_rent, chance.apartment)):
        total += left * (home_worth(view, home) - home_worth(view, me.home))
    return total
