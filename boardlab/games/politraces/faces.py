"""The faces of the cards. What a card does is worded from its numbers, so the two cannot disagree."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardlab.games.politraces.names import ANY, OIL_DERRICK, OWN, ROLES
from boardlab.kit import Card

if TYPE_CHECKING:
    from boardlab.games.politraces.content import ChanceCard, Edition, Institution, Property, Term


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def amount_of(edition: Edition, asset: str, amount: int) -> str:
    if asset == ANY:
        return f"any {counted(amount, 'resource')}"
    if asset == OWN:
        return f"{amount} of your own resource"
    return edition.in_words(asset, amount)


def priced(edition: Edition, price: Mapping[str, int]) -> str:
    return (
        " + ".join(amount_of(edition, asset, amount) for asset, amount in price.items() if amount)
        or "nothing"
    )


def in_all_languages(term: Term) -> str:
    return f"{term.en} ({', '.join(term.translations)})" if term.translations else term.en


def card_faces(edition: Edition, house_rules: Any) -> dict[str, dict[str, Card]]:
    income = 2 if house_rules.investments else 1
    faces = {
        "chance": {
            key: Card(
                card.title, f"{card.text} {chance_effect(edition, card)}".strip(), "Chance", icon=card.icon
            )
            for key, card in edition.chance.items()
        },
        "institutions": {
            key: property_face(edition, estate, "Institution", income, visitors(edition, key, estate))
            for key, estate in edition.institutions.items()
        },
        "debates": {
            card.key: Card(
                "Debate",
                "\n".join(f"{face}. {in_all_languages(term)}" for face, term in enumerate(card.terms, 1)),
                "Debate",
                icon="🗣️",
            )
            for card in edition.debates
        },
    }
    if house_rules.investments:
        faces["investments"] = {
            key: property_face(edition, estate, "Investment", 1)
            for key, estate in edition.investments.items()
        }
    return faces


def property_face(edition: Edition, estate: Property, deck: str, income: int, effect: str = "") -> Card:
    text = (
        f"Costs {priced(edition, estate.price)}. "
        f"Yields {amount_of(edition, estate.resource, income)} a turn. {effect}"
        f"Crisis price: {priced(edition, estate.crisis_price)}."
    )
    colour = edition.assets[estate.resource].colour if estate.resource in edition.assets else ""
    return Card(estate.title, text, deck, icon=estate.icon, colour=colour)


def visit_effect(edition: Edition, institution: Institution) -> str:
    """What a visitor must do, as the end of a sentence."""
    toll = amount_of(edition, institution.resource, institution.amount)
    return {
        "toll": f"pay {toll} to the owner",
        "tax": f"pay {toll} to the Treasury",
        "speech": f"give a speech, to win up to {amount_of(edition, institution.resource, 2)}",
        "police": f"spend 1 to 3 turns in {edition.jail_label}",
    }[institution.effect]


def visitors(edition: Edition, key: str, institution: Institution) -> str:
    immune = f" Immune: {edition.role_label(institution.immune)}." if institution.immune else ""
    status = (
        " Makes you the Oligarch: sure of third place, but never a Candidate." if key == OIL_DERRICK else ""
    )
    return f"Visitors {visit_effect(edition, institution)}.{immune}{status} "


def chance_effect(edition: Edition, card: ChanceCard) -> str:
    amount = amount_of(edition, card.asset, card.amount)
    effect = {
        "gain": f"Take {amount}.",
        "pay": f"Give up {amount}.",
        "collect": f"Each other player gives you {amount}.",
        "give": f"Give each other player {amount}.",
        "move": f"Go to {cell_name(edition, card.to)}." if card.effect == "move" else "",
        "forward": f"Walk {counted(card.amount, 'cell')} further.",
        "cancel": "Go back to where this move began, and do nothing there.",
        "miss": f"Miss {counted(card.amount, 'turn')}.",
        "jail": f"Spend {counted(card.amount, 'turn')} in {edition.jail_label}.",
        "sell": f"You may sell a property for {card.amount} more than its market price.",
        "shield": "Escape the effect of one Institution.",
    }[card.effect]
    if not card.keep:
        return effect
    return f"Keep this until you play it: {effect} It {'can' if card.transferable else 'cannot'} be traded."


def cell_name(edition: Edition, key: str) -> str:
    track = edition.track_of[key]
    label = next(cell.label for cell in edition.tracks[track].cells if cell.key == key)
    return f"the {edition.role_label(track)} {label}" if track in ROLES else label
