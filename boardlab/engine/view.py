"""What a bot may know: all that a player at the table can see, and no way to change it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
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


def _read_from(path: str) -> Any:
    return property(attrgetter(path))


class _ReadOnly:
    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError(f"A bot's view is read-only, so {name!r} cannot be changed.")

    __delattr__ = __setattr__


_set = object.__setattr__  # Past a read-only object's refusal, for whoever makes it.


def _read_only_object(kind: type, attributes: dict[str, Any]) -> Any:
    made = kind()
    _set(made, "__dict__", attributes)
    return made


class View(_ReadOnly, Generic[PlayerT, StateT, EditionT, RulesT]):
    """The table from one seat. It uses the table's names, so a function that only reads can take either."""

    me: PlayerT
    players: Sequence[PlayerT]
    box: Box
    board: Board
    edition: EditionT
    house_rules: RulesT
    turn: int = _read_from("_table.turn")
    round: int = _read_from("_table.round")
    last_round: int = _read_from("_table.last_round")
    time_called: bool = _read_from("_table.time_called")
    _table: AnyTable

    @cached_property
    def state(self) -> StateT:
        proxy = _proxy_class(self._table.game.state_type, "_table.state")
        return _read_only_object(proxy, {"_table": self._table})  # type: ignore[no-any-return]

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
        """A number from 0 up to 1. It depends only on the seed, seat, turn and question."""
        return self._table.bot_luck(self.me.seat)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self.random() * len(items))]

    def __repr__(self) -> str:
        return in_full("View", self, ["round", "last_round", "turn", "me", "state", "house_rules"])


AnyView = View[Any, Any, Any, Any]


def with_box(view: AnyView, box: Box) -> AnyView:
    """The same view, with another language's box."""
    words = {"box": box, "board": box.board, "edition": box.edition}
    return view if box is view.box else _read_only_object(View, vars(view) | words)


def views_of(table: AnyTable) -> list[AnyView]:
    """A view for each seat."""
    proxy, players, views = _proxy_class(table.players[0].__class__), [], []
    for player in table.players:
        players.append(me := proxy())
        _set(me, "__dict__", {"_original": player, "holdings": MappingProxyType(player.holdings)})
    shared = {
        "players": tuple(players),
        "box": table.box,
        "board": table.board,
        "edition": table.edition,
        "house_rules": table.house_rules,
        "_table": table,
    }
    for me in players:
        view: AnyView = View()
        _set(view, "__dict__", shared | {"me": me})
        views.append(view)
    return views


@cache
def _proxy_class(kind: type, path: str = "_original") -> Any:
    """A class whose objects show a dataclass's fields, methods and properties, and cannot change them.

    Each finds its dataclass at the attribute `path`. Names that start with an underscore are left out,
    which keeps them secret from bots.
    """
    members: dict[str, Any] = {
        name: member
        for base in reversed(kind.__mro__)
        for name, member in vars(base).items()
        if isinstance(member, property | FunctionType)
    }
    hints = get_type_hints(kind)
    for item in fields(kind):
        members[item.name] = _field(attrgetter(f"{path}.{item.name}"), hints[item.name])
    if issubclass(kind, Player):
        del members["holdings"]  # Bots read it so often that `views_of` wraps it once.
        members["cell"] = _read_from("_original.cell")
    shown = [item.name for item in fields(kind) if not item.name.startswith("_")]
    public = {name: member for name, member in members.items() if not name.startswith("_")}
    public["__repr__"] = lambda proxy: in_full(kind.__name__, proxy, shown)
    return type(f"ReadOnly{kind.__name__}", (_ReadOnly,), public)


def in_full(title: str, thing: object, names: Sequence[str]) -> str:
    """Such as `Player(name='Ana', seat=0)`."""
    values = (getattr(thing, name) for name in names)
    shown = (dict(value) if isinstance(value, MappingProxyType) else value for value in values)
    return f"{title}({', '.join(f'{name}={value!r}' for name, value in zip(names, shown, strict=True))})"


def _field(read: Callable[[Any], Any], hint: Any) -> property:
    """The field's type says how much wrapping its value needs. Most need none, which keeps bots fast."""
    if _is_immutable(hint):
        return property(read)
    wrap: Callable[[Any], Any] = _read_only
    if get_origin(hint) in (list, dict) and all(map(_is_immutable, get_args(hint))):
        wrap = tuple if get_origin(hint) is list else MappingProxyType
    return property(lambda proxy: wrap(read(proxy)))


def _is_immutable(hint: Any) -> bool:
    if get_origin(hint) in (tuple, Union, UnionType):
        return all(part is ... or _is_immutable(part) for part in get_args(hint))
    return hint in (int, str, bool, float, NoneType) or get_origin(hint) is Literal


def _read_only(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_read_only, value))
    if isinstance(value, Mapping):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    if is_dataclass(value):
        return _read_only_object(_proxy_class(value.__class__), {"_original": value})
    return value
