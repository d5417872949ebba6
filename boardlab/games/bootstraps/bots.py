"""Four ways to live. Each is `careful` with one idea of its own, and none knows any card by name."""

from typing import Any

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
    college_fee,
    needed_next_turn,
)
from boardlab.games.bootstraps.worth import (
    JOY_WORTH,
    WORTH_THE_TROUBLE,
    Sums,
    forecast,
    item_worth,
    rounds_left,
    sums,
    worth,
)
from boardlab.kit import Question

SAFE_CHEER_PRICE = 2  # Up to this price, a card is better than the risk of a drink.


def careful(view: View, question: Question) -> Any:
    """Saves, keeps its spirits up, spends only on what pays for itself, and never turns to crime."""
    match question.topic:
        case "bonus":
            return careful_action(view, question.options)
        case "setup.apartment":
            return sums(view.box).best_home
        case "event.choice":
            return best_choice(view, question.about["card"], question.options)
        case "shop.card":
            cheer = needs_joy(view) and cheapest_cheer(view)
            return cheer or best_buy(view, sums(view.box), rounds_left(view)) or question.default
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
        in_spirits = held[JOY] > COLLEGE_JOY or not view.me.joyless
        if in_time and in_spirits and spare_money(view) >= college_fee(view):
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
        if money - GIFT_FOR_A_JOY >= poorest(view).holdings[MONEY] + GIFT_FOR_A_JOY:
            secure = rounds_left(view) or money - GIFT_FOR_A_JOY >= view.house_rules.retire_money
            if secure and spare_money(view) >= GIFT_FOR_A_JOY:
                return "help"
    return careful(view, question)


def careful_action(view: View, options: tuple[str, ...]) -> str:
    if needs_joy(view):
        return cheer_up(view, options)
    known, left = sums(view.box), rounds_left(view)
    if "shop" in options and best_buy(view, known, left):
        return "shop"
    if "college" in options and college_pays(view, left):
        return "college"
    if "change_job" in options and left > 1 and new_job_pays(view, known, left):
        return "change_job"
    return "pass"


# Keeping going


def spare_money(view: View) -> int:
    """What can be spent without going broke now, or missing the next rent."""
    return view.me.holdings[MONEY] - (needed_next_turn(view, view.me) or 1)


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
    return min(view.others(view.me), key=lambda other: other.holdings[MONEY])


# Getting ahead


def best_choice(view: View, card: str, options: tuple[str, ...]) -> str:
    choices, known, left = view.edition.events[card].choices, sums(view.box), rounds_left(view)
    return max(options, key=lambda key: worth(view, choices[key], known, left) - choices[key].price)


def best_buy(view: View, known: Sums, left: int) -> str | None:
    """The card on sale that pays for itself best, if any does."""
    best, best_gain = None, WORTH_THE_TROUBLE
    for card in view.state.on_sale:
        if card in known.promising[left]:
            item = view.edition.shop[card]
            gain = item_worth(view, item, known, left) - item.price
            if gain > best_gain and item.price <= spare_money(view):
                best, best_gain = card, gain
    return best


def college_pays(view: View, left: int) -> bool:
    held, fee = view.me.holdings, college_fee(view)
    missing = DEGREE - held[COLLEGE]
    gain = (left - missing + 1) * DEGREE_PAY - missing * (fee + JOY_WORTH * COLLEGE_JOY)
    return gain > WORTH_THE_TROUBLE and held[JOY] > COLLEGE_JOY and spare_money(view) >= fee


def new_job_pays(view: View, known: Sums, left: int) -> bool:
    """One payday is lost for sure, and savings must cover two rents before the next."""
    me, home = view.me, view.me.home
    now = known.job[me.job, home]
    gain = (left - 1) * (known.any_job[home] - now) - now
    return gain > WORTH_THE_TROUBLE and spare_money(view) > needed_next_turn(view, me)
