"""What lies in plain sight on the table."""

from boardlab.games.politraces.faces import counted
from boardlab.games.politraces.names import JAIL, RESORT
from boardlab.games.politraces.rules.election import on_the_ballot
from boardlab.games.politraces.rules.estate import owner_of
from boardlab.games.politraces.state import Player, Table, View
from boardlab.kit import Card, Mark, Scene


def scene(table: Table) -> Scene:
    players = table.players
    return Scene(
        status=status(table),
        marks=[mark(table, cell, key) for cell, key in table.state.built.items()],
        hands={player.name: [face(table, key) for key in player.estate + player.cards] for player in players},
        tags={player.name: tags(table, player) for player in players},
        verdicts={player.name: verdict(table, player) for player in players if table.places},
        turn_seconds=table.house_rules.turn_seconds,
    )


def face(table: Table | View, key: str) -> Card:
    """A property or a Chance card."""
    deck = next(
        deck for deck in ("institutions", "investments", "chance") if key in getattr(table.edition, deck)
    )
    return table.box.card(deck, key)


def mark(table: Table, cell: str, key: str) -> Mark:
    card = face(table, key)
    return Mark(
        cell, "property", owner_of(table, key).name, label=card.title, icon=card.icon, colour=card.colour
    )


def status(table: Table) -> str:
    state, rules = table.state, table.house_rules
    if state.president:
        return f"{state.president} is President."
    if state.counts:
        return "The election is tied."
    when = "after this round" if table.time_called or table.round >= table.last_round else ""
    when = when or f"after round {table.last_round}"
    if state.called:
        return f"The election is called. The ballot comes {when}."
    if table.time_called or rules.quick_start or rules.rounds:
        return f"The ballot comes {when}."
    return f"A Candidate with {table.box.amount('votes', rules.votes_to_call)} calls the election."


def tags(table: Table, player: Player) -> list[str]:
    words = [table.edition.role_label(player.role)] if player.role else []
    if player.candidate or player.oligarch:
        words.append("Candidate" if player.candidate else "Oligarch")
    if player.turns_to_miss:
        where = table.board.labels[player.cell] + ":" if player.cell in (JAIL, RESORT) else "Misses"
        words.append(f"{where} {counted(player.turns_to_miss, 'turn')}")
    return words


def verdict(table: Table, player: Player) -> str:
    state, votes = table.state, table.box.amount("votes", player.votes)
    if player.name == state.president:
        return f"Elected President, with {votes}."
    if player.name == state.prime_minister:
        shared = " As the Oligarch, shares first place." if player.oligarch else ""
        return f"Named Prime Minister by {state.president}.{shared}"
    if player.oligarch:
        return "The Oligarch, third by owning the Oil Derrick."
    return (
        f"Lost the election, with {votes}."
        if player in on_the_ballot(table)
        else f"Did not stand; held {votes}."
    )
