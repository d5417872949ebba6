"""A jump's chance as a roll of dice, since a table with no screen cannot roll a percent."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, product
from math import isclose

from boardlab.language import number, plural, series_of, tr


def roll_for_jumps(jumps: Iterable[tuple[str, float]]) -> str:
    """One roll that decides all of a cell's jumps, given where each leads and its chance."""
    targets, chances = zip(*jumps, strict=True)
    if chances == (1,):
        return tr("Jump to {cell}.", cell=targets[0])
    return " ".join(_sentences(targets, chances))


def _sentences(targets: Sequence[str], chances: Sequence[float]) -> Iterator[str]:
    dice = _dice_for(chances)
    rolls = ["".join(faces) for faces in product("123456", repeat=dice)]
    yield plural(
        "Roll a die.",
        "Roll a die {count} times, and read the rolls in order as the digits of one number.",
        dice,
    )
    ends = [0, *(round(total * len(rolls)) for total in accumulate(chances))]
    for target, (start, end) in zip(targets, pairwise(ends), strict=True):
        if end - start == 1:
            yield tr("On {roll}, jump to {cell}.", roll=rolls[start], cell=target)
        elif end > start:
            yield tr(
                "On {low} to {high}, jump to {cell}.", low=rolls[start], high=rolls[end - 1], cell=target
            )
    if ends[-1] < len(rolls):
        yield tr("On any other number, stay.") if ends[-1] else tr("Stay, whatever you roll.")
    if not _is_exact(chances, dice):
        percents = series_of(f"{number(100 * chance, '.4g')}%" for chance in chances)
        yield plural(
            "This is the nearest roll to a chance of {percents}.",
            "This is the nearest roll to chances of {percents}.",
            len(chances),
            percents=percents,
        )


def _dice_for(chances: Sequence[float]) -> int:
    """The fewest that are exact. Two come near enough otherwise, unless a chance is too small for them."""
    for dice in (1, 2, 3):
        if _is_exact(chances, dice):
            return dice
    if min(chances) < 1 / 36:
        return 3
    return 1 if all(round(36 * total) % 6 == 0 for total in accumulate(chances)) else 2


def _is_exact(chances: Sequence[float], dice: int) -> bool:
    return all(isclose(chance * 6**dice, round(chance * 6**dice)) for chance in chances)
