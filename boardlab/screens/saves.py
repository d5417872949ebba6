"""Keeping a screen's match on disk, without ever writing over somebody else's play."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from boardlab.engine.edition import as_json
from boardlab.engine.game import Game
from boardlab.engine.match import Match
from boardlab.engine.saves.loading import LARGEST_SAVE, decode_save
from boardlab.engine.saving import encode
from boardlab.engine.setup import Setup
from boardlab.errors import BadFile
from boardlab.files.disk import read_bytes, write_whole
from boardlab.language import tr
from boardlab.library import game_of_save

LONGEST_WAIT = 10  # Seconds, for another program to finish its write.

# Saves that the disk refused. They last as long as the kernel, so Run All does not lose them.
_unwritten: dict[Path, bytes] = {}
_holders: "WeakValueDictionary[Path, SaveFile]" = WeakValueDictionary()  # The newest on each path.


def located(path: str | PathLike[str]) -> Path:
    """The same file, whatever folder a later cell changes to."""
    return Path(path).expanduser().resolve()


def exists(path: Path) -> bool:
    return path in _unwritten or os.path.exists(path)  # noqa: PTH110 (Path's own raises if it may not look)


def _content(path: Path) -> bytes:
    return _unwritten.get(path) or read_bytes(path, what="save", limit=LARGEST_SAVE)


class SaveFolder:
    """Where games are kept if nobody names a file. The site has its own kind, which a browser stores."""

    warning = ""  # What to tell people at a game's end, if their saves may not last.

    def __init__(self, path: str | PathLike[str] = "games") -> None:
        self.path = located(path)

    def describe(self, path: Path) -> str:
        file = f"{path.parent.name}/{path.name}"
        return tr("It is saved as {file}.", file=file)

    def replace(self, path: Path, known: bytes | None, content: bytes) -> bool:
        """Write `content`, unless the file holds something other than `known`."""
        from filelock import FileLock  # It is slow to import, and a browser has no use for it.

        # Without the lock, two kernels could both find the file unchanged.
        with FileLock(path.with_name(".boardlab.lock"), timeout=LONGEST_WAIT):
            found = path.read_bytes() if path.is_file() else None
            if found != content and found in (None, known):
                write_whole(path, content)
        return found in (None, known, content)

    def reopen(self, path: Path, game: Game | None = None) -> Match:
        """The match in a save, revealed as far as it was."""
        return decode_save(_content(path), path.name, partial(game_of_save, given=game), keep_frames=True)

    def path_for(self, match: Match) -> Path:
        """A name made of the game, the day and the match's id."""
        start, end = (re.sub(r"\W", "", word)[:40] for word in (match.game.id, match.id[:6]))
        today = self.path / f"{start}-{time.strftime('%Y-%m-%d')}-{end}.json"
        return next(self.path.glob(f"{start}-*-{end}.json"), today)

    def saved_games(self) -> Iterator["Saved"]:
        """The latest first. Other files in the folder are passed over."""
        times = {path: time.time() for path in _unwritten if path.parent == self.path}
        with suppress(OSError):
            for path in self.path.glob("*.json"):
                with suppress(OSError):
                    times.setdefault(path, path.stat().st_mtime)
        for path in sorted(times, key=lambda path: -times[path]):
            with suppress(BadFile, ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
                yield Saved.of(path, times[path], json.loads(_content(path)))


def carries_on(match: Match, earlier: Match) -> bool:
    """Whether writing `match` over `earlier` would lose no play."""
    inputs = earlier.record.inputs
    return match.id == earlier.id and match.record.inputs[: len(inputs)] == inputs


class SaveFile:
    """One screen's hold on one file. If another program writes to the file, this screen moves to a copy.

    If a newer screen of this program opens the file, this one retires, and calls `on_retiring`.
    """

    def __init__(self, folder: SaveFolder, path: Path, match: Match, on_retiring: Callable[[], None]) -> None:
        self.folder, self.path, self.match, self._on_retiring = folder, path, match, on_retiring
        self.problem = ""  # Why the latest play is not on disk.
        self.shared = self.is_retired = False
        self._known: bytes | None = None  # What the file held when we last read or wrote it.
        with suppress(BadFile):
            found = read_bytes(path, what="save", limit=LARGEST_SAVE)
            if carries_on(match, decode_save(found, path.name, lambda _: match.game)):
                self._known = found
        older, _holders[path] = _holders.get(path), self
        if older and older.path == path:
            older.is_retired = True
            older._on_retiring()

    def write(self) -> None:
        content = encode(self.match)
        _unwritten.pop(self.path, None)
        try:
            if not self.folder.replace(self.path, self._known, content):
                copies = (self.path.with_stem(f"{self.path.stem}-copy-{number}") for number in count(1))
                self.path, self.shared = next(copy for copy in copies if not exists(copy)), True
                self.folder.replace(self.path, None, content)
        except (BadFile, OSError) as error:
            cause = (
                tr(
                    "Cannot write {file}: {cause}.",
                    file=self.path,
                    cause=error.strerror or tr("it is locked"),
                )
                if isinstance(error, OSError)
                else error
            )
            self.problem, _unwritten[self.path] = str(cause), content
        else:
            self.problem, self._known = "", content


@dataclass(frozen=True)
class Saved:
    """A save at a glance, without the cost of opening it."""

    path: Path
    when: float
    game: str
    names: tuple[str, ...]
    round: int
    finished: bool
    content: dict[str, Any]

    @classmethod
    def of(cls, path: Path, when: float, content: dict[str, Any]) -> "Saved":
        names = tuple(str(seat["name"]) for seat in content["seats"])
        finished = bool(content["start"]["places"]) and content["revealed"] is None
        shown = content["log"][: content["revealed"]]
        return cls(
            path, when, str(content["game"]), names, int(shown[-1][1]) if shown else 0, finished, content
        )

    def is_like(self, setup: Setup, seed: int | None, dice: list[int]) -> bool:
        """Whether this is the game that these arguments would start. A lesson's game never is."""
        box, content = setup.box, self.content
        classroom = content.get("classroom") or {}
        return (
            (self.game, self.names) == (box.game.id, setup.names)
            and seed in (None, content.get("seed"))
            and content.get("dice") == dice
            and content.get("house_rules") == json.loads(as_json(vars(box.house_rules)))
            and content.get("edition") == json.loads(box.edition_json)
            and isinstance(classroom, dict)
            and classroom.keys() <= {"clock"}
        )
