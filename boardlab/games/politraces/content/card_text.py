"""The words on the cards. They are made from the numbers, so the two cannot disagree."""

from collections.abc import Mapping

from boardlab import kit
from boardlab.kit import Card
from boardlab.language import plural, tr

from .cards import ChanceCard, Institution, Property, Term
from .constants import ANY, JAIL, OIL_DERRICK, OWN, ROLES

GOLD, PURPLE = "#8a6100", "#7b3fa0"


def sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def some_resources(count: int) -> str:
    return plural("{count} resource", "{count} resources", count)


def amount_of(edition: kit.Edition, asset: str, amount: int) -> str:
    if asset == ANY:
        return plural("any {count} resource", "any {count} resources", amount)
    if asset == OWN:
        return plural("{count} of your own resource", "{count} of your own resource", amount)
    return edition.in_words(asset, amount)


def priced(edition: kit.Edition, price: Mapping[str, int]) -> str:
    parts = [amount_of(edition, asset, amount) for asset, amount in price.items() if amount]
    return " + ".join(parts) or tr("nothing")


def in_all_languages(term: Term) -> str:
    return f"{term.word} ({', '.join(term.translations)})" if term.translations else term.word


def debate_card(terms: tuple[Term, ...]) -> Card:
    lines = [f"{number}. {in_all_languages(term)}" for number, term in enumerate(terms, 1)]
    return Card(tr("Debate"), "\n".join(lines), tr("Debate"), icon="🗣️", colour=GOLD)


def property_card(edition: kit.Edition, estate: Property, deck: str, income: int, effect: str = "") -> Card:
    text = sentences(
        tr("Costs {price}.", price=priced(edition, estate.price)),
        tr("Yields {amount} a turn.", amount=amount_of(edition, estate.resource, income)),
        effect,
        tr("Crisis price: {price}.", price=priced(edition, estate.crisis_price)),
    )
    colour = edition.assets[estate.resource].colour if estate.resource in edition.assets else PURPLE
    return Card(estate.title, text, deck, icon=estate.icon, colour=colour)


def visit_blanks(edition: kit.Edition, institution: Institution) -> dict[str, str]:
    """For any sentence about what a visitor must do."""
    return {
        "title": institution.title,
        "toll": amount_of(edition, institution.resource, institution.amount),
        "prize": amount_of(edition, institution.resource, 2),
        "jail": cell_name(edition, JAIL),
    }


def visitors(edition: kit.Edition, key: str, institution: Institution) -> str:
    blanks, immune = visit_blanks(edition, institution), institution.immune
    effect = {
        "toll": tr("Visitors pay {toll} to the owner.", **blanks),
        "tax": tr("Visitors pay {toll} to the Treasury.", **blanks),
        "speech": tr("Visitors give a speech, to win up to {prize}.", **blanks),
        "police": tr("Visitors spend 1 to 3 turns in {jail}.", **blanks),
    }[institution.effect]
    oligarch = tr("Makes you the Oligarch: sure of third place, but never a Candidate.")
    return sentences(
        effect,
        tr("Immune: {role}.", role=role_label(edition, immune)) if immune else "",
        oligarch if key == OIL_DERRICK else "",
    )


def chance_card(edition: kit.Edition, card: ChanceCard) -> Card:
    amount, count, jail = amount_of(edition, card.asset, card.amount), card.amount, cell_name(edition, JAIL)
    effect = {
        "gain": tr("Take {amount}.", amount=amount),
        "pay": tr("Give up {amount}.", amount=amount),
        "collect": tr("Each other player gives you {amount}.", amount=amount),
        "give": tr("Give each other player {amount}.", amount=amount),
        "move": tr("Go to {cell}.", cell=cell_name(edition, card.to)) if card.effect == "move" else "",
        "forward": plural("Walk {count} cell further.", "Walk {count} cells further.", count),
        "cancel": tr("Go back to where this move began, and do nothing there."),
        "miss": plural("Miss {count} turn.", "Miss {count} turns.", count),
        "jail": plural("Spend {count} turn in {jail}.", "Spend {count} turns in {jail}.", count, jail=jail),
        "sell": tr("You may sell a property for {profit} more than its market price.", profit=count),
        "shield": tr("Escape the effect of one Institution."),
    }[card.effect]
    if card.keep:
        trading = tr("It can be traded.") if card.transferable else tr("It cannot be traded.")
        effect = sentences(tr("Keep this until you play it: {effect}", effect=effect), trading)
    text = sentences(card.text, effect)
    return Card(card.title, text, tr("Chance"), icon=card.icon, colour=PURPLE, flavor=card.text)


def role_label(edition: kit.Edition, role: str) -> str:
    return edition.tracks[role].label or role


def cell_name(edition: kit.Edition, key: str) -> str:
    """Such as "Jail", "the Expert Start" in a sector, or one of several, "the Debate before Vacation"."""
    [(name, at, labels)] = [
        (name, at, [other.label for other in track.cells])
        for name, track in edition.tracks.items()
        for at, cell in enumerate(track.cells)
        if cell.key == key
    ]
    label = labels[at]
    if name in ROLES:
        return tr("the {role} {cell}", role=role_label(edition, name), cell=label)
    following = next((it for it in labels[at + 1 :] + labels if it == label or labels.count(it) == 1), label)
    if labels.count(label) == 1 or following == label:
        return label
    return tr("the {cell} before {landmark}", cell=label, landmark=following)
