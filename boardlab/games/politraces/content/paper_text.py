"""Words for the printed rules that are made from the board and the house rules."""

from collections.abc import Iterator, Mapping

from boardlab import kit
from boardlab.language import tr

from .card_text import role_label
from .constants import RESOURCE_OF


def roles_in_words(edition: kit.Edition) -> str:
    return ", ".join(
        tr("{resource} for the {role}", resource=edition.asset(key).label, role=role_label(edition, role))
        for role, key in RESOURCE_OF.items()
    )


def sector_roll(harder_dice: bool) -> str:
    if harder_dice:
        return tr("1 or 2 is the next sector, 3 or 4 the second, and 5 or 6 the third")
    return tr("1 or 4 is the next sector, 2 or 5 the second, and 3 or 6 the third")


def jumps_in_words(edition: kit.Edition, shortcuts: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    """The jumps that an edition adds, and each setback whose chance is not the usual half."""
    names = {
        cell.key: tr("{cell} ({track}, cell {number})", cell=cell.label, track=track.label or name, number=at)
        for name, track in edition.tracks.items()
        for at, cell in enumerate(track.cells, 1)
    }
    for cell in (cell for track in edition.tracks.values() for cell in track.cells):
        if chances := shortcuts.get(cell.key):
            yield tr(
                "If your roll ends on {cell}: {roll} If you jump, do what the new cell says instead.",
                cell=names[cell.key],
                roll=edition.roll_for_jumps((names[to], chance) for to, chance in chances.items()),
            )
        if cell.kind == "setback" and (back := cell.jumps[0]).chance not in (None, 0.5):
            yield tr(
                "On {cell}, this takes the place of the usual roll to go back: {roll}",
                cell=names[cell.key],
                roll=edition.roll_for_jumps([(names[back.to], back.chance or 0)]),
            )
