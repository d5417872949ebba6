"""The table as people see it: the round, everybody's home and job, the shop and, at last, the verdicts."""

from collections.abc import Iterator

from boardlab.kit import Mark, Scene
from boardlab.language import tr

from ..content.constants import COLLEGE, DEGREE, JOY, MONEY, SHOP
from ..rules.state import Player, Table, can_retire


def scene(table: Table) -> Scene:
    box, players = table.box, table.players
    marks = [
        Mark(cell, owner=player.name)
        for player in players
        for cell in (player.home, player.job)
        if cell and not player.out
    ]
    if table.round:
        marks.append(Mark(table.edition.cells("rounds")[table.round - 1], "highlight"))
    goal = {"money": box.amount(MONEY, table.house_rules.retire_money), "joy": box.amount(JOY, 1)}
    return Scene(
        status=tr(
            "To retire, finish round {last} with at least {money} and {joy}.", last=table.last_round, **goal
        ),
        marks=marks,
        cards=[box.card(SHOP, card) for card in table.state.on_sale],
        hands={player.name: [box.card(SHOP, card) for card in player.items] for player in players},
        tags={player.name: list(tags(table, player)) for player in players},
        verdicts={player.name: verdict(table, player) for player in players if table.places},
    )


def tags(table: Table, player: Player) -> Iterator[str]:
    if player.home:
        yield table.board.labels[player.home]
    if player.job:
        yield tr("Between jobs") if player.new_job_in else table.board.labels[player.job]
    if player.holdings[COLLEGE] >= DEGREE:
        yield table.box.rule("degree").title
    if player.joyless and not player.holdings[JOY] and not player.out:
        yield tr("Needs joy")


def verdict(table: Table, player: Player) -> str:
    box, held = table.box, player.holdings
    missing = {MONEY: table.house_rules.retire_money - held[MONEY], JOY: 1 - held[JOY]}
    short = [box.amount(asset, amount) for asset, amount in missing.items() if amount > 0]
    key = "verdict_out" if player.out else "verdict_won" if can_retire(table, player) else "verdict_short"
    sentence = box.sentence(player.out or "retire", key)
    return box.fill(sentence, money=held[MONEY], joy=held[JOY], short=short)
