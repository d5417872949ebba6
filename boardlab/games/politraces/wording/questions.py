"""Questions in words that are enough to play by: operations, deals and debts."""

from collections.abc import Iterable, Mapping

from boardlab.kit import Card, Question, Wording
from boardlab.language import plural, tr, translatable

from ..content.card_text import amount_of, priced, sentences, some_resources
from ..content.constants import (
    BACKERS_PROMISE,
    EXCHANGE_RATE,
    JAIL,
    OIL_DERRICK,
    RESORT,
    VOTES,
    VOTES_TO_STAND,
)
from ..rules.debt import exchangeable, held
from ..rules.election import needed_to_stand
from ..rules.state import View
from ..rules.treasury import exchange_cost, lacking, spare
from .scene import card_of

OPERATION_LABELS = {
    "roll": translatable("Roll"),
    "end_turn": translatable("End turn"),
    "back": translatable("Back to the Market"),
    "candidacy": translatable("Run for President"),
    "trade": translatable("Offer a deal"),
    "buy_votes": translatable("Buy Votes"),
    "exchange": translatable("Exchange"),
    "crisis_sale": translatable("Sell property"),
}


def operation_labels() -> dict[str, str]:
    return {key: tr(label) for key, label in OPERATION_LABELS.items()}


def play_label(view: View, key: str) -> str:
    return tr("Play “{card}”", card=card_of(view, key).title)


def ask_operations(view: View, question: Question) -> Wording:
    until, price = question.options[0], view.house_rules.vote_price
    prompt = {
        "roll": tr("Roll, or do some business first."),
        "end_turn": tr("End your turn, or do some business first."),
        "back": tr("Raise what you need, then go back to the Market."),
    }[until]
    notes = {
        "buy_votes": plural("{count} resource each.", "{count} resources each.", price or 0),
        "exchange": tr("Any 2 resources for 1."),
    }
    labels = operation_labels()
    for key in question.options:
        if key in view.edition.chance:
            labels[key], notes[key] = play_label(view, key), card_of(view, key).text
    out_of_reach = {}
    if "candidacy" in question.options:
        prompt = tr("You can run for President now, in place of rolling.")
        fee = tr("Pay {fee} of each resource.", fee=view.house_rules.fee)
        notes["candidacy"] = sentences(fee, by_exchange(view, needed_to_stand(view)))
    elif until == "roll" and not view.me.candidate:
        out_of_reach["candidacy"] = why_not_stand(view)
    if view.time_called or view.round >= view.last_round:
        prompt = sentences(tr("This is your last turn before the count, where only Votes matter."), prompt)
    notes = {key: note for key, note in notes.items() if key in question.options}
    return Wording(prompt, labels, notes, out_of_reach, routine=tuple(OPERATION_LABELS))


def by_exchange(view: View, price: Mapping[str, int]) -> str:
    wanted = lacking(view.me, price)
    if not wanted:
        return ""
    return plural(
        "You first exchange {count} spare resource for {wanted}.",
        "You first exchange {count} spare resources for {wanted}.",
        exchange_cost(view, wanted),
        wanted=priced(view.edition, wanted),
    )


def why_not_stand(view: View) -> str:
    me = view.me
    if me.oligarch:
        return tr("The Oligarch cannot run.")
    if view.state.called or view.state.counts:
        return tr("The election has been called.")
    if me.cell in (JAIL, RESORT):
        return tr("Not from {cell}.", cell=view.board.labels[me.cell])
    votes = view.box.amount(VOTES, VOTES_TO_STAND)
    needed = tr("It takes {fee} of each resource and {votes}.", fee=view.house_rules.fee, votes=votes)
    return sentences(needed, what_is_lacking(view, needed_to_stand(view)))


def what_is_lacking(view: View, price: Mapping[str, int]) -> str:
    wanted = lacking(view.me, price)
    lack = tr("You lack {wanted}.", wanted=priced(view.edition, wanted))
    if VOTES in wanted and not view.house_rules.vote_price:
        return lack
    remedy = plural(
        "With {count} more spare resource you could exchange for that.",
        "With {count} more spare resources you could exchange for that.",
        exchange_cost(view, wanted) - sum(spare(view.me, price).values()),
    )
    return sentences(lack, remedy)


def ask_exchange_take(view: View, question: Question) -> Wording:
    prompt = tr(
        "Which resources do you want? Each costs any {rate}. Take none to go back.", rate=EXCHANGE_RATE
    )
    return Wording(prompt, routine=True)


def ask_exchange_votes(view: View, question: Question) -> Wording:
    price, fee = some_resources(view.house_rules.vote_price or 0), view.house_rules.fee
    prompt = tr(
        "How many Votes do you buy, at {price} each? You can afford {most}.", price=price, most=question.high
    )
    if not (view.me.candidate or view.me.oligarch or view.state.called):
        prompt += " " + tr("Mind the fee: running for President costs {fee} of each resource.", fee=fee)
    return Wording(prompt, routine=True)


def ask_pay(view: View, question: Question) -> Wording:
    rule, resources = view.box.rule(question.reason).title, some_resources(question.low)
    if question.topic.endswith(".pay"):
        return Wording(tr("{rule}: choose {resources} to pay.", rule=rule, resources=resources), routine=True)
    return Wording(tr("{rule}: choose {resources} to take.", rule=rule, resources=resources), routine=True)


ask_any = ask_pay


def cards_among(view: View, keys: Iterable[str]) -> dict[str, Card]:
    edition = view.edition
    return {key: card_of(view, key) for key in keys if key in edition.properties or key in edition.chance}


def titles(view: View, question: Question) -> dict[str, str]:
    """Of the properties and cards that an offer could hold."""
    keys = [key for goods in (question.limits, *question.partners.values()) for key in goods]
    return {key: card.title for key, card in cards_among(view, keys).items()}


def listed(view: View, things: Mapping[str, int]) -> str:
    cards = cards_among(view, things)
    words = [f"“{cards[key].title}”" if key in cards else view.box.amount(key, things[key]) for key in things]
    return view.box.fill("{things}", things=words) or tr("nothing")


def ask_trade(view: View, question: Question) -> Wording:
    prompt = tr("Offer a swap or a gift. You may add a promise, but nothing will hold you to it.")
    return Wording(prompt, titles(view, question))


def terms_of(view: View, question: Question) -> str:
    offer, by = question.about["offer"], question.about["by"]
    give, take = listed(view, offer["give"]), listed(view, offer["take"])
    if offer["give"] and offer["take"]:
        deal = tr("{player} offers you {give} for your {take}.", player=by, give=give, take=take)
    elif offer["take"]:
        deal = tr("{player} asks you for {take}.", player=by, take=take)
    elif offer["give"]:
        deal = tr("{player} offers you {give}.", player=by, give=give)
    else:
        deal = tr("{player} offers you nothing.", player=by)
    if not (promise := offer["promise"]):
        return deal
    promise = tr(promise) if promise == BACKERS_PROMISE else promise  # A person's words stay as typed.
    return sentences(
        deal, tr("{player} adds: “{promise}” Nothing enforces a promise.", player=by, promise=promise)
    )


def reply_labels() -> dict[str, str]:
    return {"refuse": tr("Refuse"), "accept": tr("Accept")}


def ask_trade_reply(view: View, question: Question) -> Wording:
    return Wording(sentences(terms_of(view, question), tr("Is it a deal?")), reply_labels())


def crisis_notes(view: View, keys: Iterable[str]) -> dict[str, str]:
    prices = {key: view.edition.properties[key].crisis_price for key in keys if key in view.me.estate}
    return {key: tr("Sell for {price}.", price=priced(view.edition, price)) for key, price in prices.items()}


def oil_warning(question: Question) -> dict[str, str]:
    return {OIL_DERRICK: tr("You will no longer be the Oligarch.")} if OIL_DERRICK in question.options else {}


def sale_labels(view: View, question: Question, decline: str) -> dict[str, str]:
    cards = cards_among(view, question.options)
    sales = {key: tr("Sell the {title}", title=card.title) for key, card in cards.items()}
    return sales | {"decline": decline}


def ask_crisis_sale(view: View, question: Question) -> Wording:
    return Wording(
        tr("The Treasury pays only the crisis price. What do you sell?"),
        sale_labels(view, question, tr("Sell nothing")),
        crisis_notes(view, question.options),
        warnings=oil_warning(question),
        routine=True,
    )


def ask_debt(view: View, question: Question) -> Wording:
    asset, amount, me = question.about["asset"], question.about["amount"], view.me
    owed, cause = amount_of(view.edition, asset, amount), view.box.rule(question.about["cause"]).title
    notes, jail = crisis_notes(view, question.options), view.board.labels[JAIL]
    if "exchange" in question.options:
        more = {asset: exchangeable(view, me, asset, amount)}
        cost, wanted = some_resources(exchange_cost(view, more)), priced(view.edition, more)
        notes["exchange"] = tr("{cost} for {wanted}.", cost=cost, wanted=wanted)
    if "decline" in question.options:
        notes["decline"] = (
            tr("Hand over what you can. It then costs 1 Vote, if you have one.")
            if me.candidate
            else tr("Hand over what you can. It then costs 1 Vote or a turn in {jail}.", jail=jail)
        )
    if has := held(me, asset):
        debt = tr("{cause}: you owe {owed}, but have {held}.", cause=cause, owed=owed, held=has)
    else:
        debt = tr("{cause}: you owe {owed}, but have none.", cause=cause, owed=owed)
    return Wording(
        sentences(debt, tr("How do you raise the rest?")),
        operation_labels() | sale_labels(view, question, tr("I cannot pay")),
        notes,
        warnings=oil_warning(question),
    )


def ask_debt_penalty(view: View, question: Question) -> Wording:
    labels = {
        "vote": tr("Give up 1 Vote"),
        "jail": tr("Spend a turn in {jail}", jail=view.board.labels[JAIL]),
    }
    return Wording(tr("You could not pay in full. Choose the penalty."), labels)
