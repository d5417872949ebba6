"""Scenes for Yes We Can?: Ana, a Czar, is to move, and everybody has $100,000 unless told otherwise."""

from boardlab.games.yes_we_can import GAME
from tests.scenes import hold, stack, staged, write_edition

ROOM = ("Ana", "Ben", "Cy")
CAREERS = ("czar", "lobbyist", "banker", "consultant", "solar", "shovel")


def ana_on(cell, *, dice=(), players=ROOM, decks=None, people=None, edition=None, **settings):
    """`settings` are house rules, or Ana's money and fields. `people` has the same for the others."""
    house_rules = {name: settings.pop(name) for name in list(settings) if name in GAME.house_rules}
    changes = {"Ana": {"cell": cell, **settings}, **(people or {})}

    def arrange(table):
        for player, career in zip(table.players, CAREERS, strict=False):
            fields = {"money": 100_000, "career": career} | changes.get(player.name, {})
            hold(table, player, money=fields.pop("money"))
            vars(player).update(fields)
        held = [player.career for player in table.players]
        table.decks["career"].hidden = [key for key in table.edition.career if key not in held]
        for deck, cards in (decks or {}).items():
            stack(table, deck, *cards)

    return staged(GAME, players, arrange, dice=dice, house_rules=house_rules, edition=edition)


def ana_lands_on(cell, *, dice=(), **settings):
    """She comes from the day before, with one die."""
    before = next(start for start, end in BOARD.steps.items() if end == cell)
    match = ana_on(before, dice=[1, *dice], **settings)
    match.answer("one_die")
    return match


def seat(match, name="Ana"):
    return match.progress.table.player(name)


def under(match, deck):
    return match.progress.table.decks[deck].under


def story(match, name="Ana"):
    """(reason, gain or loss) for each of a player's ledger rows after the set-up."""
    rows = [row for row in match.record.ledger if row.turn and name in (row.payer, row.payee)]
    return [(row.reason, row.amount if row.payee == name else -row.amount) for row in rows]


def moves(match, name="Ana"):
    return [row.value for row in match.record.log if row.turn and (row.kind, row.player) == ("move", name)]


def edited(folder, *changes):
    return write_edition(GAME, folder / "edited.toml", changes)


BOARD = staged(GAME, ["Ana"]).board
