"""Words for the set-up, the sectors and the Big Circle."""

from boardlab.kit import Question, Wording
from boardlab.language import plural, series_of, tr, tr_as, translatable

from ..content.card_text import amount_of, cell_name, priced, role_label, sentences, visit_blanks
from ..content.constants import ANY, JAIL, OIL_DERRICK, RESOURCE_OF, ROLES
from ..rules.cells import party_rate
from ..rules.estate import owner_of
from ..rules.state import View
from .questions import (
    by_exchange,
    cards_among,
    play_label,
    reply_labels,
    sale_labels,
    terms_of,
    titles,
    what_is_lacking,
)

# By an Institution's effect: the visitor's duty, as the visitor and as the owner reads it.
YOUR_DUTY = {
    "toll": translatable("At the {title}, you must pay {toll} to the owner."),
    "tax": translatable("At the {title}, you must pay {toll} to the Treasury."),
    "speech": translatable("At the {title}, you must give a speech, to win up to {prize}."),
    "police": translatable("At the {title}, you must spend 1 to 3 turns in {jail}."),
}
VISITORS_DUTY = {
    "toll": translatable("At the {title}, {visitor} must pay {toll} to the owner."),
    "tax": translatable("At the {title}, {visitor} must pay {toll} to the Treasury."),
    "speech": translatable("At the {title}, {visitor} must give a speech, to win up to {prize}."),
    "police": translatable("At the {title}, {visitor} must spend 1 to 3 turns in {jail}."),
}


def highest_roll(view: View) -> int:
    return 3 if view.house_rules.harder_dice else 6


def ask_setup(view: View, question: Question) -> Wording:
    edition, notes = view.edition, {}
    for role in ROLES:
        notes[role] = tr("Earns {resource}.", resource=view.box.asset(RESOURCE_OF[role]).label)
        if immune := [each.title for each in edition.institutions.values() if each.immune == role]:
            notes[role] += " " + tr("Immune to: {institutions}.", institutions=series_of(immune))
    prompt = tr("You rolled highest, so you go first. Pick your role; the others take the next ones.")
    return Wording(prompt, {role: role_label(edition, role) for role in ROLES}, notes)


def ask_another_sector(view: View, question: Question) -> Wording:
    resource = question.about["resource"]
    cost = sentences(
        tr("Pay {amount}.", amount=view.box.amount(resource, 1)), by_exchange(view, {resource: 1})
    )
    if question.reason == "crisis":
        start = cell_name(view.edition, view.board.jumps[view.me.cell][0])
        prompt = tr("A crisis! Pay to stay in the Big Circle, or go back to a sector.")
        leaving = tr("Go to {cell}, and take {amount}.", cell=start, amount=view.box.amount(resource, 2))
    else:
        prompt = tr("Pay to stay and go on to the Big Circle, or try another sector.")
        leaving = tr("Roll for another sector's Start, and take 2 of its resource.")
    labels = {"stay": tr_as("on a cell", "Stay"), "leave": tr_as("a cell", "Leave")}
    return Wording(prompt, labels, {"stay": cost, "leave": leaving})


ask_crisis = ask_another_sector


def ask_market(view: View, question: Question) -> Wording:
    labels = {
        "decline": tr("Pass"),
        "institutions": tr("Look at Institutions"),
        "investments": tr("Look at Investments"),
        "sell": tr("Sell a property"),
    }
    notes = {
        "institutions": tr("See three, and perhaps buy one. It yields every turn, and acts on visitors."),
        "investments": tr("See three, and perhaps buy one. They are cheap, and yield every turn."),
        "sell": tr("At its full market price."),
    }
    notes = {key: note for key, note in notes.items() if key in question.options}
    return Wording(tr("A free Market. You get one choice here."), labels, notes, routine=True)


def ask_market_buy(view: View, question: Question) -> Wording:
    prices = {key: view.edition.properties[key].price for key in question.about["shown"]}
    within_reach = [key for key in prices if key in question.options]
    too_dear = [key for key in prices if key not in question.options]
    return Wording(
        tr("Do you buy one of these?"),
        {"decline": tr("Buy nothing"), "raise_funds": tr("Raise funds first")},
        {key: note for key in within_reach if (note := by_exchange(view, prices[key]))},
        {key: what_is_lacking(view, prices[key]) for key in too_dear},
        {key: tr("The Oligarch cannot run for President.") for key in within_reach if key == OIL_DERRICK},
        cards_among(view, prices),
        routine=(*within_reach, "raise_funds"),
    )


def ask_sell(view: View, question: Question) -> Wording:
    edition, profit, notes = view.edition, question.about.get("profit"), {}
    for key in question.options[1:]:
        estate = edition.properties[key]
        price = priced(edition, estate.price)
        if profit:
            on_top = amount_of(edition, estate.resource, profit)
            notes[key] = tr("For {price}, and {profit} on top.", price=price, profit=on_top)
        else:
            notes[key] = tr("For {price}.", price=price)
    offer = tr("You may sell above the market price.") if profit else tr("You may sell at the market price.")
    prompt = sentences(offer, tr("What you sell yields no more."))
    return Wording(prompt, sale_labels(view, question, tr("Sell nothing")), notes, routine=True)


def duty(view: View, question: Question) -> str:
    institution, visitor = view.edition.institutions[question.about["key"]], question.about.get("visitor")
    message = (VISITORS_DUTY if visitor else YOUR_DUTY)[institution.effect]
    return tr(message, visitor=visitor, **visit_blanks(view.edition, institution))


def ask_visit(view: View, question: Question) -> Wording:
    labels = {
        "comply": tr_as("and do what a visitor must", "Go ahead"),
        "ask_all": tr("Bargain to be let off"),
        "ask_part": tr("Bargain for part of it"),
    }
    hope = tr("{owner} owns it, and could let you off.", owner=owner_of(view, question.about["key"]).name)
    return Wording(sentences(duty(view, question), hope), labels, routine=True)


def ask_visit_shield(view: View, question: Question) -> Wording:
    labels = {key: play_label(view, key) for key in question.options[1:]} | {"decline": tr("Keep the card")}
    return Wording(sentences(duty(view, question), tr("Play a card to escape it?")), labels)


def ask_visit_waive(view: View, question: Question) -> Wording:
    labels = {
        "insist": tr("Insist"),
        "waive_all": tr("Let them off"),
        "waive_part": tr("Let them off part of it"),
        "name_terms": tr("Hear an offer"),
    }
    prompt = sentences(duty(view, question), tr("You own it. Do you insist?"))
    return Wording(prompt, labels, routine=("insist",))


def ask_visit_part(view: View, question: Question) -> Wording:
    if view.edition.institutions[question.about["key"]].effect == "police":
        return Wording(tr("How many turns are to be let off?"))
    return Wording(tr("How many resources are to be let off?"))


def waived(view: View, question: Question) -> dict[str, str]:
    """For the blanks of a sentence: what the visitor is let off, and where."""
    institution, amount = view.edition.institutions[question.about["key"]], question.about["waived"]
    jail = view.board.labels[JAIL]
    what = {
        "speech": tr("the speech"),
        "police": plural("up to {count} turn in {jail}", "up to {count} turns in {jail}", amount, jail=jail),
    }
    payment = amount_of(view.edition, institution.resource, amount)
    return {"what": what.get(institution.effect, payment), "title": institution.title}


def ask_visit_offer(view: View, question: Question) -> Wording:
    prompt = tr("What do you offer, to be let off {what} at the {title}?", **waived(view, question))
    return Wording(prompt, titles(view, question))


def ask_visit_reply(view: View, question: Question) -> Wording:
    in_return = tr("In return you waive {what} at the {title}.", **waived(view, question))
    return Wording(sentences(terms_of(view, question), in_return), reply_labels())


def ask_channel(view: View, question: Question) -> Wording:
    most = highest_roll(view)
    return Wording(tr("You are on television. Who gets the 1 to {most} Votes that you roll?", most=most))


def ask_casino(view: View, question: Question) -> Wording:
    rule = view.box.rule("casino")
    return Wording(f"{rule.title}. {rule.text}")


def ask_party(view: View, question: Question) -> Wording:
    price = amount_of(view.edition, ANY, party_rate(view))
    prompt = tr("A party will buy Votes, at {price} each. How many do you sell?", price=price)
    return Wording(prompt, routine=True)
