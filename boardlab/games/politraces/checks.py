"""Refusing, as an edition is opened, whatever the rules could not play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from boardlab.games.politraces.names import (
    ASIDE,
    BIG_CIRCLE,
    CAMPAIGN,
    JAIL,
    RESORT,
    RESOURCES,
    ROLES,
    SMALL_CIRCLE,
    TERMS_ON_A_CARD,
    VOTES,
)
from boardlab.kit import Board

if TYPE_CHECKING:
    from boardlab.games.politraces.content import ChanceCard, DebateCard, Edition

ANYWHERE = ("chance", "debate", "channel", "hospital", "casino", "party")
KINDS = {
    **dict.fromkeys(ROLES, ("start", "award", "training", "forum", "setback", "another_sector", *ANYWHERE)),
    BIG_CIRCLE: ("market", "crisis", "vacation", *ANYWHERE),
    SMALL_CIRCLE: ("campaign", "auction", "pr", "litigation", "protest", *ANYWHERE),
    ASIDE: (JAIL, RESORT),
}
STARTS_JUMPED_TO = {"setback": 1, "crisis": 1, "another_sector": len(ROLES) - 1}
FEWEST_MARKETS = 3  # Two may become Debates, and Jail needs one as its way out.
# Properties and kept cards are offered beside these, by their keys.
TAKEN_KEYS = (
    *RESOURCES,
    VOTES,
    *("roll", "end_turn", "back", "candidacy", "exchange", "buy_votes", "trade", "crisis_sale"),
    *("decline", "raise_funds", "comply", "ask_all", "ask_part"),
)


def check_edition(edition: Edition, board: Board) -> None:
    check_tracks(edition)
    check_paths(edition, board)
    check_keys(edition)
    check_properties(edition)
    for key, card in edition.chance.items():
        check_chance_card(edition, board, f"chance.{key}", card)
    check_debates(edition, "debates", edition.debates)
    check_debates(edition, "tough_debates", edition.tough_debates)


def check_tracks(edition: Edition) -> None:
    for name, track in edition.tracks.items():
        edition.expect("tracks", "track", name, KINDS)
        for cell in track.cells:
            edition.expect(
                f"tracks.{name}, the cell {cell.key!r}", "kind of cell here:", cell.kind, KINDS[name]
            )
    for name in KINDS:
        if name not in edition.tracks:
            edition.refuse("tracks", f"the track {name!r} is missing.")
    for role in ROLES:
        if edition.tracks[role].cells[0].kind != "start":
            edition.refuse(f"tracks.{role}", "a sector must begin with a cell of the kind 'start'.")
        if edition.track_of.get(edition.entrances[role]) != BIG_CIRCLE:
            edition.refuse(f"tracks.{role}", "its last cell needs a `next` in the Big Circle.")
    if sorted((cell.key, cell.kind) for cell in edition.tracks[ASIDE].cells) != [
        (JAIL, JAIL),
        (RESORT, RESORT),
    ]:
        edition.refuse(f"tracks.{ASIDE}", "expected two cells, with the keys and kinds 'jail' and 'resort'.")
    if edition.track_of.get(CAMPAIGN) != SMALL_CIRCLE:
        edition.refuse(f"tracks.{SMALL_CIRCLE}", "Candidates enter at the key 'campaign', which is missing.")


def check_paths(edition: Edition, board: Board) -> None:
    for name in (BIG_CIRCLE, SMALL_CIRCLE):
        ring = [cell.key for cell in edition.tracks[name].cells]
        if sorted(board.path(ring[-1], len(ring))) != sorted(ring):
            edition.refuse(
                f"tracks.{name}", "its cells must make one ring. Give the last a `next` to the first."
            )
    if len(board.cells_of("market")) < FEWEST_MARKETS:
        edition.refuse(
            f"tracks.{BIG_CIRCLE}", f"expected at least {FEWEST_MARKETS} cells of the kind 'market'."
        )
    for cell, track in edition.track_of.items():
        place = f"tracks.{track}, the cell {cell!r}"
        leads_to = edition.track_of.get(board.steps.get(cell, ""))
        if (track in ROLES or cell == RESORT) and leads_to not in (*ROLES, BIG_CIRCLE):
            edition.refuse(place, "it must lead on, to a sector or to the Big Circle.")
        wanted = STARTS_JUMPED_TO.get(board.kinds[cell])
        if wanted and [board.kinds[target] for target in board.jumps[cell]] != ["start"] * wanted:
            edition.refuse(place, f"its `jumps` must name {wanted} of the cells of the kind 'start'.")


def check_keys(edition: Edition) -> None:
    taken = set(TAKEN_KEYS)
    for deck in ("institutions", "investments", "chance"):
        for key in getattr(edition, deck):
            if key in taken or not key:
                edition.refuse(deck, f"the key {key!r} is taken. Give the card another.")
            taken.add(key)


def check_properties(edition: Edition) -> None:
    if "oil_derrick" in edition.investments:
        edition.refuse("investments", "the key 'oil_derrick' is for an Institution.")
    for key, estate in edition.properties.items():
        place = f"{'institutions' if key in edition.institutions else 'investments'}.{key}"
        for resource in (*estate.price, *estate.crisis_price):
            edition.expect(place, "resource", resource, RESOURCES)
        if estate.crisis_worth >= estate.worth:
            edition.refuse(place, "its crisis_price must add up to less than its price.")
    for key, institution in edition.institutions.items():
        if institution.effect in ("toll", "tax") and not institution.amount:
            edition.refuse(f"institutions.{key}", "give the `amount` that a visitor pays.")
        if institution.effect == "speech" and not institution.topics:
            edition.refuse(f"institutions.{key}", "give at least one of its `topics` to speak on.")


def check_chance_card(edition: Edition, board: Board, place: str, card: ChanceCard) -> None:
    if not card.amount and card.effect not in ("move", "cancel", "sell", "shield"):
        edition.refuse(place, "give an `amount` of at least 1.")
    if card.asset == VOTES and card.effect in ("collect", "give"):
        edition.refuse(place, "Votes cannot pass between players. Name a resource.")
    if card.keep and card.effect not in ("gain", "collect", "sell", "shield"):
        edition.refuse(place, "only a gain, collect, sell or shield card can be kept.")
    if not card.keep and (card.transferable or card.effect == "shield"):
        edition.refuse(place, "a shield or a transferable card needs `keep = true`.")
    reached = []
    if card.effect == "move":
        open_cells = [cell for cell, track in edition.track_of.items() if track in (*ROLES, BIG_CIRCLE)]
        edition.expect(place, "cell of a sector or of the Big Circle:", card.to, open_cells)
        reached = [card.to]
    if card.effect == "forward":
        reached = [board.path(cell, card.amount)[-1] for cell in board.cells_of("chance")]
    if any(board.kinds[cell] == "chance" for cell in reached):
        edition.refuse(place, "it leads from Chance to Chance, so a turn might never end.")


def check_debates(edition: Edition, deck: str, cards: tuple[DebateCard, ...]) -> None:
    keys = {card.key for card in cards}
    if not cards or len(keys) < len(cards) or "" in keys:
        edition.refuse(deck, "expected at least one card, each with a key of its own.")
    for card in cards:
        if len(card.terms) != TERMS_ON_A_CARD or len({term.en for term in card.terms}) < TERMS_ON_A_CARD:
            edition.refuse(
                f"{deck}, the card {card.key!r}", "expected six different terms, one for each face."
            )


def check_position(edition: Edition, table: Any) -> None:
    """A save's players and Institutions."""
    for player in table.players:
        edition.expect("start.players", "role", player.role, ROLES)
        edition.expect("start.players", "cell", player.cell, edition.track_of)
        if player.cell == JAIL:
            edition.expect("start.players", "cell", player.jailed_at, edition.track_of)
        for key in player.estate:
            edition.expect("start.players", "property", key, edition.properties)
        for key in player.cards:
            edition.expect("start.players", "Chance card", key, edition.chance)
    owned = {key for player in table.players for key in player.estate if key in edition.institutions}
    built = table.state.built
    if not owned.issuperset(built.values()) or not built.keys() <= edition.track_of.keys():
        edition.refuse("start.state.built", "each Institution on the board needs an owner and a cell.")
    if not {"chance", "debates", "institutions"} <= table.decks.keys():
        edition.refuse("start.decks", "a deck is missing.")
