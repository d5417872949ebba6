"""What lies in plain sight: buttons, careers, the tax table and, at the end, what decided each place."""

from collections import Counter
from collections.abc import Iterator

from boardlab.kit import Card, Mark, Scene
from boardlab.language import plural, tr

from ..content.card_text import tax_rows
from ..content.constants import MONEY
from ..rules.days import button_limit
from ..rules.state import Player, Table, View


def scene(table: Table) -> Scene:
    rules, players = table.house_rules, table.players
    return Scene(
        status=status(table),
        marks=[
            Mark(cell, owner=player.name, count=count, label=table.box.rule("button").title)
            for player in players
            for cell, count in Counter(player.buttons).items()
        ],
        cards=[tax_card(table)],
        hands={player.name: [table.box.card("career", player.career)] for player in players if player.career},
        tags={player.name: list(tags(table, player)) for player in players if not player.out},
        verdicts={player.name: verdict(table, player) for player in players} if table.places else {},
        game_seconds=rules.minutes * 60 if rules.ending == "time" and rules.rounds is None else None,
    )


def tax_card(table: Table | View) -> Card:
    taxes = table.edition.tax_tables[table.house_rules.tax_table]
    rows = "\n".join(tax_rows(table.edition, taxes))
    return Card(tr(taxes.title), rows, deck=tr("Tax, by the money you hold"), colour="#c22b35")


def status(table: Table) -> str:
    rules = table.house_rules
    if table.places:
        return ""
    if rules.rounds is not None:
        return tr("The richest after round {round} wins.", round=rules.rounds)
    is_alone = len(table.players) == 1
    if rules.ending == "time" or table.time_called:
        return tr("Last until time is up.") if is_alone else tr("The richest when time is up wins.")
    return tr("Last as long as you can.") if is_alone else tr("The last player with any money wins.")


def tags(table: Table, player: Player) -> Iterator[str]:
    if player.career:
        yield table.edition.career[player.career].title
    elif table.turn > 0:
        yield tr("No job")
    if player.wage_cut:
        yield tr("Next wages cut by {sum}", sum=table.edition.dollars(player.wage_cut))
    if player.buttons:
        placed, limit = len(player.buttons), button_limit(table)
        yield plural("{placed} of {count} button", "{placed} of {count} buttons", limit, placed=placed)
    if player.rested or player.extra_turn:
        yield tr("Extra turn") if player.extra_turn else tr("Well rested")


def verdict(table: Table, player: Player) -> str:
    box, money = table.box, player.holdings[MONEY]
    if player.out:
        sentence, bill = box.sentence(player.ruined_by, "verdict_out"), box.rule(player.ruined_by).title
        return box.fill(sentence, round=player.ruined_in_round, bill=bill)
    behind = max(other.holdings[MONEY] for other in table.players) - money
    key = "verdict_alone" if len(table.players) == 1 else "verdict_behind" if behind else "verdict_won"
    return box.fill(box.sentence(table.ending, key), money=money, behind=behind)
