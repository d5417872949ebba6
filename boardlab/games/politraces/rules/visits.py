"""Landing on another player's Institution: immunity, the owner's waiver, and the effect."""

from boardlab.games.politraces.content import Institution
from boardlab.games.politraces.names import LONGEST_SENTENCE
from boardlab.games.politraces.rules.chance import kept
from boardlab.games.politraces.rules.deals import REPLIES, close_deal, copy_of, has_an_offer_left, make_offer
from boardlab.games.politraces.rules.debt import charge
from boardlab.games.politraces.rules.detours import go_to_jail
from boardlab.games.politraces.rules.estate import owner_of
from boardlab.games.politraces.rules.sectors import in_pairs
from boardlab.games.politraces.rules.talk import speech
from boardlab.games.politraces.state import Player, Table
from boardlab.kit import BANK


def visit(table: Table, visitor: Player, key: str) -> None:
    institution, owner = table.edition.institutions[key], owner_of(table, key)
    if visitor.role == institution.immune:
        table.say(visitor, "visit", "{player} is immune to the {title}.", title=institution.title)
        return
    table.say(
        visitor, "visit", "{player} visits the {title} of {owner}.", title=institution.title, owner=owner
    )
    whole = weight_of(institution)
    if plays_a_shield(table, visitor, key) or (waived := waiver(table, visitor, owner, key)) == whole:
        return
    if institution.effect == "speech":
        speech(table, visitor, institution)
    elif institution.effect == "police":
        police(table, visitor, waived)
    else:
        creditor = owner if institution.effect == "toll" else BANK
        charge(table, visitor, creditor, institution.resource, whole - waived, "visit")


def weight_of(institution: Institution) -> int:
    """How much there is to waive: resources, turns in Jail, or one speech."""
    return {"speech": 1, "police": LONGEST_SENTENCE}.get(institution.effect, institution.amount)


def police(table: Table, visitor: Player, waived: int) -> None:
    turns = in_pairs(table.roll(visitor, "police")) - waived
    if turns > 0:
        go_to_jail(table, visitor, turns, "police")


def plays_a_shield(table: Table, visitor: Player, key: str) -> bool:
    shields = kept(table, visitor, "shield")
    if (
        not shields
        or (card := table.ask(visitor, "visit.shield", ["decline", *shields], key=key)) == "decline"
    ):
        return False
    visitor.cards.remove(card)
    table.discard("chance", card)
    return True


def waiver(table: Table, visitor: Player, owner: Player, key: str) -> int:
    """How much the owner lets the visitor off. A bot is asked only when the visitor makes an offer."""
    if owner.away:
        return 0
    whole, may_offer = weight_of(table.edition.institutions[key]), has_an_offer_left(table, visitor)
    if not table.is_bot(owner):
        options = ["insist", "waive_all", *(["waive_part"] * (whole > 1)), *(["name_terms"] * may_offer)]
        choice = table.ask(owner, "visit.waive", options, key=key, visitor=visitor.name)
        if choice == "waive_part":
            return part_of(table, owner, key)
        if choice != "name_terms":
            return whole if choice == "waive_all" else 0
    return bargain(table, visitor, owner, key) if may_offer else 0


def bargain(table: Table, visitor: Player, owner: Player, key: str) -> int:
    whole = weight_of(table.edition.institutions[key])
    choice = table.ask(visitor, "visit", ["comply", "ask_all", *(["ask_part"] * (whole > 1))], key=key)
    if choice == "comply":
        return 0
    waived = whole if choice == "ask_all" else part_of(table, visitor, key)
    offer = make_offer(table, visitor, "visit.offer", [owner], key=key, waived=waived)
    if offer is None:
        return 0
    reply = table.ask(
        owner, "visit.reply", REPLIES, offer=copy_of(offer), by=visitor.name, key=key, waived=waived
    )
    if reply == "refuse":
        return 0
    close_deal(table, visitor, owner, offer, "trade")
    return waived


def part_of(table: Table, player: Player, key: str) -> int:
    return table.ask_amount(player, "visit.part", 1, weight_of(table.edition.institutions[key]) - 1, key=key)
