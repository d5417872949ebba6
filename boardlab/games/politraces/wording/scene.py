"""What lies in plain sight on the table."""

from boardlab.kit import Card, Mark, Scene
from boardlab.language import plural, tr, tr_as

from ..content.card_text import role_label
from ..content.constants import JAIL, RESORT
from ..rules.election import on_the_ballot
from ..rules.estate import owner_of
from ..rules.state import Player, Table, View


def scene(table: Table) -> Scene:
    players = table.players
    return Scene(
        status=status(table),
        marks=[mark(table, cell, key) for cell, key in table.state.built.items()],
        hands={
            player.name: [card_of(table, key) for key in player.estate + player.cards] for player in players
        },
        tags={player.name: tags(table, player) for player in players},
        verdicts={player.name: verdict(table, player) for player in players if table.places},
        turn_seconds=table.house_rules.turn_seconds,
    )


def card_of(table: Table | View, key: str) -> Card:
    """A property or a Chance card."""
    decks = ("institutions", "investments", "chance")
    return next(table.box.card(deck, key) for deck in decks if key in getattr(table.edition, deck))


def mark(table: Table, cell: str, key: str) -> Mark:
    card, owner = card_of(table, key), owner_of(table, key).name
    return Mark(cell, "property", owner, label=card.title, icon=card.icon, colour=card.colour)


def status(table: Table) -> str:
    state, rules = table.state, table.house_rules
    if state.president:
        return tr("{player} is President.", player=state.president)
    if state.counts:
        return tr("The election is tied.")
    if not (state.called or table.time_called or rules.quick_start or rules.rounds):
        votes = table.box.amount("votes", rules.votes_to_call)
        when = tr("One with {votes} calls the election.", votes=votes)
    elif table.time_called or table.round >= table.last_round:
        when = tr("The ballot comes after this round.")
    else:
        when = tr("The ballot comes after round {round}.", round=table.last_round)
    who = tr("The election is called.") if state.called else tr("Only Candidates can win.")
    return f"{who} {when}"


def tags(table: Table, player: Player) -> list[str]:
    words = [role_label(table.edition, player.role)] if player.role else []
    if player.candidate or player.oligarch:
        words.append(tr_as("a player's tag", "Candidate") if player.candidate else tr("Oligarch"))
    if table.house_rules.donation_to(player.seat):
        words.append(tr("Has a donor"))
    if (turns := player.turns_to_miss) and player.cell in (JAIL, RESORT):
        cell = table.board.labels[player.cell]
        words.append(plural("{cell}: {count} turn", "{cell}: {count} turns", turns, cell=cell))
    elif turns:
        words.append(plural("Misses {count} turn", "Misses {count} turns", turns))
    return words


def verdict(table: Table, player: Player) -> str:
    president = table.player(table.state.president)
    behind = president.votes - player.votes
    if player is president:
        key = "president"
    elif player.name == table.state.prime_minister:
        key = "oligarch_minister" if player.oligarch else "minister"
    elif player.oligarch:
        key = "oligarch"
    elif player in on_the_ballot(table):
        key = "lost" if behind else "lost_the_roll"
    else:
        key = "never_stood" if player.votes else "no_votes"
    sentence = table.box.sentence("ballot", f"verdict_{key}")
    return table.box.fill(sentence, votes=player.votes, behind=behind, president=president)
