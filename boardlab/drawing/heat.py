"""Chances as shades of one color, with a legend."""

from collections.abc import Collection, Mapping
from numbers import Real
from typing import Any

from boardlab.drawing.markup import plain
from boardlab.errors import BadSetup, quoted, unknown
from boardlab.language import number, tr

LEGEND_HEIGHT = 34
# Darker at every stop, so gray prints work.
_SHADES = ("#fffbe8", "#fee08b", "#fb9a3c", "#d9381e", "#7a0b2e")


def checked_chances(heat: Mapping[Any, float], cells: Collection[Any]) -> dict[Any, float]:
    """A chance for every cell. One that is left out has none."""
    for cell, chance in heat.items():
        if cell not in cells:
            raise BadSetup(unknown("cell", cell, map(str, cells)))
        if not isinstance(chance, Real) or not -1e-9 <= float(chance) <= 1 + 1e-9:
            raise BadSetup(
                f"The chance of {quoted(cell)} must be a number from 0 to 1, not {quoted(chance)}."
            )
    return {cell: max(0.0, float(heat.get(cell, 0))) for cell in cells}


def shade(chance: float, highest: float) -> str:
    """The scale starts at no chance, so that small differences look small."""
    place = chance / (highest or 1) * (len(_SHADES) - 1)
    stop = min(int(place), len(_SHADES) - 2)
    lighter, darker = (bytes.fromhex(colour[1:]) for colour in _SHADES[stop : stop + 2])
    mixed = (round(low + (high - low) * (place - stop)) for low, high in zip(lighter, darker, strict=True))
    return "#" + bytes(mixed).hex()


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "<" + number(0.001, ".1%")
    return number(chance, ".0%" if chance == 0 or chance >= 0.9995 else ".1%")


def legend(highest: float, middle: int, top: int) -> str:
    swatches = "".join(
        f'<rect x="{12 * step - 96}" y="10" width="12.5" height="14" fill="{shade(step, 15)}"/>'
        for step in range(16)
    )
    lowest = tr("Chance: 0%")
    return (
        f'<g class="bl-legend" transform="translate({middle} {top})" font-size="13">{swatches}'
        '<rect x="-96" y="10" width="192" height="14" fill="none" stroke="#888"/>'
        f'<text x="-104" y="22" text-anchor="end">{plain(lowest)}</text>'
        f'<text x="104" y="22" text-anchor="start">{plain(percent(highest))}</text></g>'
    )
