"""Each question in words that are enough to play by."""

from boardlab.kit import Card, Question, Wording
from boardlab.language import plural, tr

from ..content.card_text import ambition_card, either
from ..content.constants import DECLINE, EXTRA_TURNS, MONEY, ONE_DIE, TWO_DICE
from ..rules.days import button_limit
from ..rules.money import tax_due
from ..rules.odds import WAYS, odds_from, throw_of
from ..rules.state import View
from .scene import tax_card


def ask_move(view: View, question: Question) -> Wording:
    prompt = tr("Roll one die or two? Tax days and Pay Day count even if you only pass them.")
    if not view.house_rules.students_compute_tax:
        prompt += " " + tr(
            "A tax day would now cost you {sum}.", sum=view.edition.dollars(tax_due(view, view.me))
        )
    if view.me.extra_turn:
        far = tr("Move 2 to 12; a double means nothing now.")
    else:
        far = tr("Move 2 to 12; a double makes you move again.")
    moves = {ONE_DIE: tr("Move 1 to 6."), TWO_DICE: far}
    return Wording(
        prompt,
        labels={ONE_DIE: tr("Roll one die: work less"), TWO_DICE: tr("Roll two dice: work harder")},
        notes={choice: f"{move} {_chances(view, choice)}" for choice, move in moves.items()},
        rolls=(ONE_DIE, TWO_DICE),
    )


def _chances(view: View, choice: str) -> str:
    odds = odds_from(view.board, view.me.cell, throw_of(view.me, choice))
    tax, wages = _percent(odds.any_tax), _percent(odds.any_wages)
    return tr("Chance of tax: {tax}. Of wages: {wages}.", tax=tax, wages=wages)


def _percent(ways: int) -> str:
    """What is only unlikely must not read as impossible."""
    if 0 < ways < WAYS / 100:
        return tr("under 1%")
    return tr("over 99%") if WAYS * 0.99 < ways < WAYS else f"{ways / WAYS:.0%}"


def ask_tax(view: View, question: Question) -> Wording:
    held, penalty = map(view.edition.dollars, (view.me.holdings[MONEY], view.edition.sums.tax_penalty))
    day = _day(view, question.about["cell"])
    sentences = [tr("{day}. You hold {sum}. By the tax table, what do you owe?", day=day, sum=held)]
    if question.about["doubled"]:
        sentences.append(tr("Give the ordinary sum: for your two doubles, it is taken twice."))
    sentences.append(tr("A wrong sum costs a penalty of {sum} on top of the tax.", sum=penalty))
    return Wording(" ".join(sentences), card=tax_card(view))


def ask_land_career(view: View, question: Question) -> Wording:
    edition = view.edition
    assert view.me.career is not None  # Without a job there is nothing to ask.
    mine = _rounded(view, edition.career[view.me.career].mean_wage)
    means = [career.mean_wage for career in edition.career.values()]
    low, high = _rounded(view, min(means)), _rounded(view, max(means))
    return Wording(
        tr("Keep your career, or swap it for the top card of the deck? A swap is blind, and final."),
        labels={"keep": tr("Keep it"), "swap": tr("Swap it")},
        notes={
            "keep": tr("It pays about {sum} on an average Pay Day.", sum=mine),
            "swap": tr("Careers average from about {low} to about {high}.", low=low, high=high),
        },
        card=_career(view),
    )


def ask_ambition(view: View, question: Question) -> Wording:
    dollars, swapped = view.edition.dollars, question.about["swapped"]
    card = view.edition.ambition[question.about["card"]]
    wins = card.winning_rolls(swapped)
    sentences = [tr("{idea}: will you try?", idea=card.title)]
    if swapped:
        sentences.append(tr("Your streak has swapped the card's faces."))
    sentences.append(tr("You need to roll {numbers} on one die.", numbers=either(wins)))
    odds = tr(
        "{wins} in 6 to gain {gain}; {losses} in 6 to pay {loss}.",
        wins=len(wins),
        gain=dollars(card.gain),
        losses=6 - len(wins),
        loss=dollars(card.loss),
    )
    ruinous = card.loss >= view.me.holdings[MONEY]
    return Wording(
        " ".join(sentences),
        labels={DECLINE: tr("Let it pass"), "roll": tr("Roll for it")},
        notes={DECLINE: tr("Nothing gained, nothing lost."), "roll": odds},
        warnings={"roll": tr("If you lose, you are bankrupt.")} if ruinous else {},
        card=ambition_card(view.edition, card, swapped),
    )


def ask_organize(view: View, question: Question) -> Wording:
    fee, mine = view.edition.dollars(view.edition.sums.button_fee), view.me.buttons
    prompt = tr(
        "Pick a day for your button. An opponent who lands there pays you {fee} for each of yours on it.",
        fee=fee,
    )
    left = plural(
        "You have {count} left to place.", "You have {count} left to place.", button_limit(view) - len(mine)
    )
    return Wording(
        f"{prompt} {left}",
        labels={DECLINE: tr("Place no button")} | {cell: _day(view, cell) for cell in view.board},
        notes={cell: tr("You have {number} here already.", number=mine.count(cell)) for cell in mine},
        out_of_reach={
            cell: tr("{player} has a button there.", player=other.name)
            for other in view.others(view.me)
            for cell in other.buttons
        },
    )


def ask_sell_button(view: View, question: Question) -> Wording:
    prompt = tr("Before you roll: trade one of your buttons for the top career card?")
    now = tr("It would replace your career, unseen.") if view.me.career else tr("You have no job now.")
    return Wording(
        f"{prompt} {now}",
        labels={DECLINE: tr("Keep my buttons")}
        | {cell: tr("Sell from {day}", day=_day(view, cell)) for cell in view.me.buttons},
        card=_career(view),
        routine=(DECLINE,),
    )


def ask_well_rested(view: View, question: Question) -> Wording:
    left = EXTRA_TURNS - view.me.extra_turn
    return Wording(
        plural(
            "You are well rested. Take an extra turn now? You may take {count} more.",
            "You are well rested. Take an extra turn now? You may take {count} more in a row.",
            left,
        ),
        labels={DECLINE: tr("End my turn"), "play": tr("Take an extra turn")},
        notes={
            DECLINE: tr("Extra turns cannot be saved for later."),
            "play": tr("Days count as usual, but a double forces no second move."),
        },
    )


def ask_say_sorry(view: View, question: Question) -> Wording:
    day, owed = _day(view, view.me.cell), view.edition.dollars(view.edition.amounts[view.me.cell])
    return Wording(
        tr("{day}. You owe {sum}, and your opponents an apology. Which comes first?", day=day, sum=owed),
        labels={"sorry": tr("Say “I’m sorry”, then pay"), "pay": tr("Just pay")},
        notes={
            "sorry": tr("Say it out loud, to everybody."),
            "pay": tr("With no apology, you pay {sum} twice.", sum=owed),
        },
    )


def _day(view: View, cell: str) -> str:
    date, label = view.board.nodes[cell]["note"], view.board.labels[cell]
    return f"{date}: {label}" if date else label


def _career(view: View) -> Card | None:
    return view.box.card("career", view.me.career) if view.me.career else None


def _rounded(view: View, amount: int) -> str:
    return view.edition.dollars(round(amount, 2 - len(str(amount))))
