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
    """Slots are read three times as fast as properties, so it is the setting that is shut off."""

    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A bot's view is read-only, so {name!r} cannot be set.")


_set = object.__setattr__


class View(_Sealed, Generic[PlayerT, StateT, EditionT, RulesT]):
    """The table from one seat. Its names are the table's, so a function that only reads can take either."""

    __slots__ = ("_state", "_table", "me", "players")

    _state: Any
    _table: AnyTable
    me: PlayerT
    players: Sequence[PlayerT]
    box: Box = _shown("_table.box")
    board: Board = _shown("_table.board")
    edition: EditionT = _shown("_table.edition")
    house_rules: RulesT = _shown("_table.house_rules")
    turn: int = _shown("_table.turn")
    round: int = _shown("_table.round")
    last_round: int = _shown("_table.last_round")
    time_called: bool = _shown("_table.time_called")

    def __init__(self, table: AnyTable, players: Sequence[Any], me: Any) -> None:
        _set(self, "_table", table)
        _set(self, "players", players)
        _set(self, "me", me)

    @property
    def state(self) -> StateT:
        face = getattr(self, "_state", None)
        if face is None or face._thing is not self._table.state:
            _set(self, "_state", face := window(self._table.state))
        return face  # type: ignore[no-any-return]

    @property
    def order(self) -> list[PlayerT]:
        return [self.players[player.seat] for player in self._table.order]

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


def window(thing: Any) -> Any:
    """A live, read-only face of a dataclass. Fields that start with an underscore are secret."""
    kind: type = type(thing)
    face = _window_type(kind)()
    _set(face, "_thing", thing)
    return face


def player_window(player: Player) -> Any:
    face = window(player)
    _set(face, "holdings", MappingProxyType(player.holdings))  # Read so often that it is made only once.
    return face


@cache
def _window_type(kind: type) -> type:
    members: dict[str, Any] = {"__slots__": ("_thing",)}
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
        del members["holdings"]
        members |= {"__slots__": ("_thing", "holdings"), "cell": _shown("_thing.cell")}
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
