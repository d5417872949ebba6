"""What happens on the day that a pawn lands on. `kind` is that day's kind, and the key of its rule."""

from collections.abc import Callable, Mapping

from boardlab.kit import BANK

from ..content.constants import DECLINE, MONEY
from .money import charge, collect_wages, return_career
from .state import Player, Table, View


def pay_for_buttons(table: Table, player: Player) -> None:
    for owner in table.players:
        if player.cell in owner.buttons and owner is not player:
            fee = owner.buttons.count(player.cell) * table.edition.sums.button_fee
            charge(table, player, fee, "button", owner)


def draw_and_return(table: Table, player: Player, deck: str) -> str:
    """The card goes back at once, since paying for it may end the turn."""
    card = table.draw(player, deck, deck)
    assert card is not None  # No deck starts empty, and no card of these is kept.
    table.put_under(deck, card)
    return card


def pay_for_spending(table: Table, player: Player, kind: str) -> None:
    card = table.edition.spending[kind][draw_and_return(table, player, kind)]
    if card.pay < 0:
        table.pay(BANK, player, MONEY, -card.pay, kind)
    else:
        charge(table, player, card.pay, kind)


def lose_job(table: Table, player: Player, kind: str) -> None:
    table.say(player, kind, "fired" if player.career else "jobless")
    return_career(table, player)


def land_career(table: Table, player: Player, kind: str) -> None:
    if player.career is None or table.ask(player, kind, ("keep", "swap")) == "swap":
        take_new_career(table, player, kind)


def take_new_career(table: Table, player: Player, reason: str) -> None:
    """Draws before it returns, so a swap never gives the same card back."""
    drawn = table.draw(player, "career", reason)
    return_career(table, player)
    player.career = drawn


def be_ambitious(table: Table, player: Player, streak: bool) -> None:
    """The player sees the card, and then chooses whether to roll."""
    key = draw_and_return(table, player, "ambition")
    card = table.edition.ambition[key]
    if streak:
        table.show(player, lambda box: box.edition.swapped_card(key), "ambition")
        table.say(player, "ambition_streak", "streak")
    if table.ask(player, "ambition", (DECLINE, "roll"), card=key, swapped=streak) == DECLINE:
        return
    if table.roll(player, "ambition") in card.winning_rolls(streak):
        table.pay(BANK, player, MONEY, card.gain, "ambition")
    else:
        charge(table, player, card.loss, "ambition")


def button_limit(table: Table | View) -> int:
    return table.edition.button_limits[len(table.players) - 1]


def organize(table: Table, player: Player, kind: str) -> None:
    if len(player.buttons) >= button_limit(table):
        table.say(player, kind, "no_button")
        return
    taken = {cell for other in table.others(player) for cell in other.buttons}
    cell = table.ask(player, kind, [DECLINE, *[cell for cell in table.board if cell not in taken]])
    if cell != DECLINE:
        player.buttons.append(cell)


def take_vacation(table: Table, player: Player, kind: str) -> None:
    if table.house_rules.well_rested and not player.extra_turn:
        player.rested = True
        table.say(player, "well_rested", "rested")
    else:
        table.say(player, kind, "day_off")


def cut_wages(table: Table, player: Player, kind: str) -> None:
    player.wage_cut += table.edition.amounts[player.cell]
    table.say(player, kind, "coming", cut=player.wage_cut)


def pay_the_government(table: Table, player: Player, kind: str) -> None:
    charge(table, player, table.edition.amounts[player.cell], kind)


def apologize(table: Table, player: Player, kind: str) -> None:
    """With the optional rule, sorry comes first. A lone player has nobody to say it to."""
    must_say_it = table.house_rules.say_sorry and table.others(player)
    forgot = must_say_it and table.ask(player, "say_sorry", ("sorry", "pay")) == "pay"
    pay_the_government(table, player, kind)
    if forgot:
        pay_the_government(table, player, "apology_penalty")


def redistribute(table: Table, player: Player, kind: str) -> None:
    """To the poorest opponent, even one who is richer than the payer. Equals roll for it."""
    others = table.others(player)
    least = min([other.holdings[MONEY] for other in others], default=0)
    poorest = [other for other in others if other.holdings[MONEY] == least]
    payee = table.roll_off(poorest, kind) if poorest else BANK
    charge(table, player, table.edition.amounts[player.cell], kind, payee)


# Tax and ambition depend on how the pawn came, so `walk` sees to those two.
LANDINGS: Mapping[str, Callable[[Table, Player, str], object]] = {
    "pay_day": collect_wages,
    "national_debt": pay_for_spending,
    "saved_job": pay_for_spending,
    "lose_job": lose_job,
    "land_career": land_career,
    "organize": organize,
    "vacation": take_vacation,
    "wage_cut": cut_wages,
    "bailout": pay_the_government,
    "apology": apologize,
    "redistribution": redistribute,
    "blame": pay_the_government,
}
