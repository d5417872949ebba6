"""What a bot may know: all that a player at the table can see, and no way to change it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from types import FunctionType, MappingProxyType, NoneType, UnionType
from typing import TYPE_CHECKING, Any, Generic, Literal, Union, get_args, get_origin, get_type_hints

from typing_extensions import TypeVar

from boardlab.engine.player import Player

if TYPE_CHECKING:
    from boardlab.engine.board import Board
    from boardlab.engine.box import Box
    from boardlab.engine.table import AnyTable

# With defaults, a small game can write plain `Table` and `View`.
PlayerT = TypeVar("PlayerT", bound=Player, default=Player)
StateT = TypeVar("StateT", default=Any)
EditionT = TypeVar("EditionT", default=Any)
RulesT = TypeVar("RulesT", default=Any)
Item = TypeVar("Item")


def _shown(path: str) -> Any:
    return property(attrgetter(path))


class _Sealed:
    """Attributes are read many times as fast as properties, so it is the setting that is shut off."""

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A bot's view is read-only, so {name!r} cannot be set.")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"A bot's view is read-only, so {name!r} cannot be deleted.")


_fill = vars(_Sealed)["__dict__"].__set__  # Gives a sealed object all its attributes at once.


class View(_Sealed, Generic[PlayerT, StateT, EditionT, RulesT]):
    """The table from one seat. Its names are the table's, so a function that only reads can take either."""

    me: PlayerT
    players: Sequence[PlayerT]
    box: Box
    board: Board
    edition: EditionT
    house_rules: RulesT
    turn: int = _shown("_table.turn")
    round: int = _shown("_table.round")
    last_round: int = _shown("_table.last_round")
    time_called: bool = _shown("_table.time_called")

    _table: AnyTable
    _state: Any

    @property
    def state(self) -> StateT:
        face = self._state
        if face is None or face._thing is not self._table.state:
            face = vars(self)["_state"] = window(self._table.state)
        return face  # type: ignore[no-any-return]

    @property
    def order(self) -> list[PlayerT]:
        return [self.players[player.seat] for player in self._table.order]

    @property
    def still_in(self) -> list[PlayerT]:
        return [player for player in self.players if not player.out]

    def others(self, player: PlayerT) -> list[PlayerT]:
        """Everybody else who is still in."""
        return [other for other in self.players if other is not player and not other.out]

    def player(self, name: str) -> PlayerT:
        return self.players[self._table.setup.names.index(name)]

    def wealth(self, player: PlayerT) -> int:
        return self._table.wealth(self._table.players[player.seat])

    def is_bot(self, player: PlayerT) -> bool:
        return self._table.is_bot(player)

    def random(self) -> float:
        """A bot's own luck. It follows from seed, seat, turn and question, so it survives a save."""
        return self._table.bot_luck(self.me.seat)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]


AnyView = View[Any, Any, Any, Any]


def views_of(table: AnyTable) -> list[AnyView]:
    """One for each seat."""
    players, views = [], []
    for player in table.players:
        face = _window_type(player.__class__)()
        _fill(face, {"_thing": player, "holdings": MappingProxyType(player.holdings)})
        players.append(face)
    shared = {
        "players": tuple(players),
        "box": table.box,
        "board": table.board,
        "edition": table.edition,
        "house_rules": table.house_rules,
        "_table": table,
        "_state": None,
    }
    for face in players:
        view: AnyView = View()
        _fill(view, {**shared, "me": face})
        views.append(view)
    return views


def window(thing: Any) -> Any:
    """A live, read-only face of a dataclass. Fields that start with an underscore are secret."""
    face = _window_type(thing.__class__)()
    _fill(face, {"_thing": thing})
    return face


@cache
def _window_type(kind: type) -> type:
    members: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        members |= {
            name: member
            for name, member in vars(base).items()
            if isinstance(member, property | FunctionType) and not name.startswith("_")
        }
    hints = get_type_hints(kind)
    for item in fields(kind):
        if not item.name.startswith("_"):
            members[item.name] = _guarded(attrgetter(f"_thing.{item.name}"), hints[item.name])
    if issubclass(kind, Player):
        del members["holdings"]  # Read so often that `views_of` makes it once.
        members["cell"] = _shown("_thing.cell")
    return type(f"ReadOnly{kind.__name__}", (_Sealed,), members)


def _guarded(read: Callable[[Any], Any], hint: Any) -> property:
    if _is_fixed(hint):
        return property(read)
    guard: Callable[[Any], Any] = _read_only
    if get_origin(hint) in (list, dict) and all(map(_is_fixed, get_args(hint))):
        guard = tuple if get_origin(hint) is list else MappingProxyType
    return property(lambda face: guard(read(face)))


def _is_fixed(hint: Any) -> bool:
    if get_origin(hint) in (tuple, Union, UnionType):
        return all(part is ... or _is_fixed(part) for part in get_args(hint))
    return hint in (int, str, bool, float, NoneType) or get_origin(hint) is Literal


def _read_only(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_read_only, value))
    if isinstance(value, Mapping):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    return window(value) if is_dataclass(value) else value
