"""Setting a scene for a rule's test, and reading what came of it."""

from boardlab.engine.match import Match
from boardlab.engine.progress import play_on
from boardlab.engine.record import Record
from boardlab.engine.recording import RecordingTable
from boardlab.kit import BANK
from boardlab.library import prepare


def staged(game, players, arrange=None, *, bots=(), dice=(), house_rules=None, edition=None, seed=0):
    """A match set up by default answers, then changed by `arrange(table)`. The first seat plays first.

    `dice` are the rolls from the first turn on.
    """
    setup = prepare(game, players, bots, house_rules, edition)
    table = RecordingTable(setup, seed, None, [], Record())
    table._deciders = [lambda view, question: question.default] * len(setup.names)
    table.play_turn()
    table.start_with(table.players[0])
    if arrange:
        arrange(table)
    table.fixed_dice = list(dice)
    return Match(setup, seed, dice, play_on(setup, seed, table.snapshot(), table.record, []))


def hold(table, player, **amounts):
    """Leave the player with exactly these amounts, by way of the ledger."""
    for asset, amount in amounts.items():
        more = amount - player.holdings[asset]
        table.pay(*((BANK, player) if more > 0 else (player, BANK)), asset, abs(more), "setup")


def stack(table, deck, *cards):
    """Put these cards on top of a deck, to be drawn in this order."""
    hidden = table.decks[deck].hidden
    hidden[:] = [card for card in hidden if card not in cards] + list(reversed(cards))


def answer(match, *answers):
    for value in answers:
        match.answer(value)
    return match


def payments(match, reason):
    """(payer, payee, asset, amount) for each ledger row of a rule, after the set-up."""
    rows = match.record.ledger
    return [
        (row.payer, row.payee, row.asset, row.amount) for row in rows if row.reason == reason and row.turn
    ]


def why_out(match, name):
    return next((row.reason for row in match.record.log if row.kind == "out" and row.player == name), None)


def write_edition(game, path, changes):
    """A copy of the game's edition at `path`, with each (old, new) replaced once."""
    text = game.edition_file.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    path.write_text(text, encoding="utf-8")
    return path
