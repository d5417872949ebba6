"""Each question in words, with enough in them to play by without having read the rules."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from boardlab.kit import Question, Wording
from boardlab.language import series_of, tr, tr_as

from ..content.card_text import option_note
from ..content.cards import Option
from ..content.constants import ADDICTION, COLLEGE, DEGREE, DEGREE_PAY, EVENTS, JOY, KEEP, MONEY, SHOP
from ..rules.actions import (
    ADDICTION_COST,
    CAUGHT_UP_TO,
    COLLEGE_JOY,
    DRINK_JOY,
    DRINK_PRICE,
    GIFT_FOR_A_JOY,
    affordable,
    college_fee,
)
from ..rules.state import View, can_gain_joy, needed_next_turn


class Prospect(NamedTuple):
    """How an answer could leave the player, compared with now."""

    money: int
    joy: int = 0
    lowers_rent: bool = False


def money(view: View, amount: int) -> str:
    return view.box.amount(MONEY, amount)


def joy(view: View, amount: int) -> str:
    return view.box.amount(JOY, amount)


def ask_setup_apartment(view: View, question: Question) -> Wording:
    labels, edition = view.board.labels, view.edition
    notes = {}
    for home in question.options:
        nearby = [
            tr("{job} pays {fare} more if you live here.", job=labels[key], fare=job.fare)
            for key, job in edition.jobs.items()
            if job.near == home and job.fare
        ]
        terms = tr("{terms}, every turn.", terms=view.board.nodes[home]["note"])
        notes[home] = " ".join(filter(None, [terms, edition.apartments[home].text, *nearby]))
    return Wording(
        tr("Choose your home. Then a die gives you a job, and only a card can move you."),
        labels={home: labels[home] for home in question.options},
        notes=notes,
    )


def ask_event_choice(view: View, question: Question) -> Wording:
    card = question.about["card"]
    event = view.edition.events[card]
    return Wording(
        view.box.fill(tr("{title}. What do you do?"), title=event.title),
        labels={key: option.label for key, option in event.choices.items()},
        notes={key: choice_note(view, event.choices[key]) for key in question.options},
        out_of_reach={
            key: tr("It costs {money}.", money=money(view, option.price))
            for key, option in event.choices.items()
            if key not in question.options
        },
        card=view.box.card(EVENTS, card),
    )


def choice_note(view: View, option: Option) -> str:
    """What the card says, and for a move, where it would take this player."""
    me, edition = view.me, view.edition
    boxes = (
        option.job in ("better", "worse") and edition.job_after[me.job, option.job],
        option.apartment != "same" and edition.home_after[me.home, option.apartment],
    )
    cells = [view.board.nodes[box] for box in boxes if box]
    where = [
        tr("For you that is {place} ({terms}).", place=cell["label"], terms=cell["note"]) for cell in cells
    ]
    return " ".join([option_note(edition, option), *where])


def ask_bonus(view: View, question: Question) -> Wording:
    on_offer, options = view.board.jumps["bonus"], question.options
    notes, prospects = action_notes(view), action_prospects(view)
    return Wording(
        tr("Take one bonus action, or pass.") + " " + outlook(view),
        labels={action: view.board.labels[action] for action in on_offer} | {"pass": tr("Pass")},
        notes={action: notes[action] for action in options},
        out_of_reach={action: why_not(view, action) for action in on_offer if action not in options},
        warnings=warnings(view, {action: prospects[action] for action in options}),
    )


def outlook(view: View) -> str:
    if view.round >= view.last_round:
        goal = {"money": money(view, view.house_rules.retire_money), "joy": joy(view, 1)}
        return tr("This is your last turn: to retire you need {money} and {joy}.", **goal)
    rent = tr("You need {money} for next turn's rent.", money=money(view, needed_next_turn(view, view.me)))
    if view.me.holdings[JOY]:
        return rent
    if view.me.joyless:
        return rent + " " + tr("You have no joy: end this turn without any, and you are out.")
    return rent + " " + tr("You have no joy: end this turn and the next without any, and you are out.")


def action_notes(view: View) -> dict[str, str]:
    return {
        "shop": tr("Buy one of the cards on sale, for yourself or as a gift."),
        "college": college_note(view),
        "crime": tr(
            "Roll. On 1 or {caught}, one time in three, you are out. "
            "Otherwise gain the roll: {least} to {most}.",
            caught=CAUGHT_UP_TO,
            least=CAUGHT_UP_TO + 1,
            most=money(view, 6),
        ),
        "drink": tr("Pay {money}.", money=money(view, DRINK_PRICE)) + " " + joy_of_drinking(view),
        "help": tr("Give to another player.") + " " + joy_of_giving(view),
        "change_job": tr(
            "Earn nothing next turn. On the turn after, roll for a job, which may be no better."
        ),
        "pass": tr("Keep what you have, and end your turn."),
    }


def college_note(view: View) -> str:
    fee = [money(view, college_fee(view))] if college_fee(view) else []
    return tr(
        "Pay {cost} for token {token} of {degree}. With all {degree}, work pays {money} more.",
        cost=series_of([*fee, joy(view, COLLEGE_JOY)]),
        token=view.me.holdings[COLLEGE] + 1,
        degree=DEGREE,
        money=money(view, DEGREE_PAY),
    )


def joy_of_drinking(view: View) -> str:
    if view.me.holdings[ADDICTION]:
        return tr("It brings you no joy any more.")
    gain = tr(
        "Gain {joy}. One time in six you also get {token}.",
        joy=joy(view, DRINK_JOY),
        token=view.box.amount(ADDICTION, 1),
    )
    cost = money(view, ADDICTION_COST)
    if view.house_rules.addiction_blocks_all_joy:
        harm = tr("With it, you pay {money} every turn and get no joy from anything.", money=cost)
    else:
        harm = tr("With it, you pay {money} every turn and get no joy from this action.", money=cost)
    return f"{gain} {harm}"


def joy_of_giving(view: View) -> str:
    if not can_gain_joy(view, view.me):
        return tr("It brings you no joy any more.")
    return tr(
        "Every {money} in the gift brings you {joy}.", money=money(view, GIFT_FOR_A_JOY), joy=joy(view, 1)
    )


def why_not(view: View, action: str) -> str:
    match action:
        case "shop":
            return (
                tr("You cannot afford any card on sale.")
                if view.state.on_sale
                else tr("The shop is sold out.")
            )
        case "college" if view.me.holdings[COLLEGE] >= DEGREE:
            return tr("You have your degree already.")
        case "college" if view.me.holdings[JOY] < COLLEGE_JOY:
            return tr("Studying takes {joy}.", joy=joy(view, COLLEGE_JOY))
        case "help" if not view.others(view.me):
            return tr("Nobody else is in the game.")
        case "change_job":
            return tr("You are already changing jobs.")
    return tr("You have no money.")


def ask_shop_card(view: View, question: Question) -> Wording:
    shop, on_sale = view.edition.shop, view.state.on_sale
    return Wording(
        tr("Which card do you buy?") + " " + outlook(view),
        cards={card: view.box.card(SHOP, card) for card in on_sale},
        notes={
            card: tr("Leaves you {money}.", money=money(view, view.me.holdings[MONEY] - shop[card].price))
            for card in question.options
        },
        out_of_reach={
            card: tr("It costs {money}.", money=money(view, shop[card].price))
            for card in on_sale
            if card not in question.options
        },
        warnings=warnings(view, {card: buying(view, card) for card in question.options}),
    )


def ask_shop_for(view: View, question: Question) -> Wording:
    card = view.box.card(SHOP, question.about["card"])
    keep, *friends = question.options
    given = using(view, question.about["card"], gift=True)
    return Wording(
        tr("Keep “{title}”, or give it to somebody?", title=card.title),
        labels={keep: tr_as("a card", "Keep it")}
        | {name: tr("Give it to {friend}", friend=name) for name in friends},
        routine=(keep,),
        warnings=warnings(view, {keep: using(view, question.about["card"])} | dict.fromkeys(friends, given)),
        card=card,
    )


def ask_shop_give(view: View, question: Question) -> Wording:
    cards = {card: view.box.card(SHOP, card) for card in view.me.items}
    return Wording(
        tr("You may give an item away. It does not use up your bonus action."),
        labels={KEEP: tr("Keep everything")}
        | {key: tr("Give away “{title}”", title=card.title) for key, card in cards.items()},
        cards=cards,
        routine=True,
    )


def ask_shop_give_to(view: View, question: Question) -> Wording:
    card = view.box.card(SHOP, question.about["card"])
    prompt = tr("Who gets “{title}”?", title=card.title)
    return Wording(prompt, notes=holdings_of_others(view), card=card, routine=True)


def ask_help_who(view: View, question: Question) -> Wording:
    return Wording(tr("Who gets your help?"), notes=holdings_of_others(view), routine=True)


def holdings_of_others(view: View) -> dict[str, str]:
    return {
        other.name: tr(
            "Has {money} and {joy}.",
            money=money(view, other.holdings[MONEY]),
            joy=joy(view, other.holdings[JOY]),
        )
        for other in view.others(view.me)
    }


def ask_help_amount(view: View, question: Question) -> Wording:
    prompt = tr("How much do you give {friend}?", friend=question.about["friend"])
    return Wording(
        f"{prompt} {joy_of_giving(view)} {outlook(view)}",
        warnings=warnings(view, {str(gift): [giving(gift)] for gift in gifts(view)}),
        routine=True,
    )


# An answer gets a warning only if the player goes out in every one of its prospects.


def action_prospects(view: View) -> dict[str, list[Prospect]]:
    held = view.me.holdings
    cards = affordable(view, held[MONEY])
    return {
        "shop": [prospect for card in cards for prospect in buying(view, card)],
        "college": [Prospect(-college_fee(view), -COLLEGE_JOY)],
        "crime": [Prospect(6)],
        "drink": [Prospect(-DRINK_PRICE, 0 if held[ADDICTION] else DRINK_JOY)],
        "help": [giving(gift) for gift in gifts(view)],
        "change_job": [Prospect(0)],
        "pass": [Prospect(0)],
    }


def gifts(view: View) -> range:
    return range(1, view.me.holdings[MONEY] + 1)


def giving(gift: int) -> Prospect:
    return Prospect(-gift, gift // GIFT_FOR_A_JOY)


def buying(view: View, card: str) -> list[Prospect]:
    price = view.edition.shop[card].price
    uses = using(view, card) + (using(view, card, gift=True) if view.others(view.me) else [])
    return [use._replace(money=use.money - price) for use in uses]


def using(view: View, card: str, gift: bool = False) -> list[Prospect]:
    """The best that a card could do this turn for its buyer, on each face of the die."""
    item = view.edition.shop[card]
    prospects = []
    for outcome in item.by_roll.values():
        parts = (item, outcome)
        more_money = sum(
            part.others_money + part.to_poorest if gift else part.money + part.from_richest for part in parts
        )
        more_joy = sum(part.others_joy if gift else part.joy for part in parts)
        moves = any(part.apartment == "cheaper" for part in parts)
        prospects.append(Prospect(more_money, more_joy, moves or bool(item.lasting and item.lasting.saves)))
    return prospects


def warnings(view: View, answers: Mapping[str, Iterable[Prospect]]) -> dict[str, str]:
    fates = {answer: [ruin(view, each) for each in prospects] for answer, prospects in answers.items()}
    return {answer: fate[0] for answer, fate in fates.items() if all(fate)}


def ruin(view: View, change: Prospect) -> str:
    """Why the player would be sure to go out after such a change, or nothing if they might not."""
    me = view.me
    money_left = me.holdings[MONEY] + change.money
    joy_left = me.holdings[JOY] + (change.joy if can_gain_joy(view, me) else min(change.joy, 0))
    if money_left <= 0:
        return tr("You would end your turn with no money, and be out.")
    if joy_left <= 0 and me.joyless:
        return tr("You would end a second turn in a row with no joy, and be out.")
    if money_left < needed_next_turn(view, me) and not view.others(me) and not change.lowers_rent:
        return tr("You could not pay next turn's expenses, and would be out.")
    return ""
