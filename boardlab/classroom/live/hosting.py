"""A class while it is hosted: whose screen a request is for, what has changed on it, and the time."""

import asyncio
import logging
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from boardlab.classroom.live.boards import Boards
from boardlab.classroom.live.console import Console
from boardlab.classroom.live.jobs import Job
from boardlab.classroom.live.live_class import STAFF, LiveClass, Topic
from boardlab.classroom.live.network import Network
from boardlab.classroom.live.projector import Projector
from boardlab.classroom.live.student import StudentScreen
from boardlab.language import best_language, translatable
from boardlab.screens.controller import REGIONS, Controller

TICK = 0.2  # Seconds.
LONGEST_POLL = 20  # Proxies give up on a request after about 30 seconds.
ONLINE_FOR = LONGEST_POLL + 10
OFFLINE = translatable("Reconnecting… Nothing is lost. Check that you are on the Wi-Fi.")
ENDED = translatable("The class is over, and this page is no longer connected.")


class Languages(NamedTuple):
    """A device names them with every request, so the host has nothing to keep."""

    chosen: str
    of_browser: list[str]


def _checksum(region: str) -> int:
    """Python keeps a text's hash, so a board that four screens share is read once. JavaScript has 53 bits."""
    return hash(region) % 2**53


class Hosting:
    def __init__(self, live: LiveClass, network: Network) -> None:
        self.live, self.network, live.announce = live, network, self._announce
        self.stopping = asyncio.Event()
        self.online: set[str] = set()
        self.heard: dict[str, float] = {STAFF: time.monotonic()}  # When each device last asked.
        self.bands, self.report = Job(live, "bands"), Job(live, "report")
        self.console = Console(live, network, self.report, self.online, self.stopping.set)
        self.projector = Projector(live, network, self.bands, self.report, self.online)
        self._run = secrets.token_hex(4)  # After a restart, no version from before may pass for a new one.
        self._boards, self._has_bands = Boards(), False
        self._changes: Counter[Topic] = Counter()
        self._waiting: defaultdict[Topic, set[asyncio.Event]] = defaultdict(set)

    def role_of(self, key: str) -> str | None:
        state = self.live.state
        keys = {"student": state.code, "teacher": state.teacher_key, "projector": state.projector_key}
        return next((role for role in keys if secrets.compare_digest(key.lower(), keys[role].lower())), None)

    def screen(self, role: str, device: str, wanted: Languages) -> Controller:
        if role == "student":
            return StudentScreen(self.live, device, self.language_for(wanted))
        return self.console if role == "teacher" else self.projector

    def language_for(self, wanted: Languages) -> str:
        return best_language([wanted.chosen, self.live.state.language or "", *wanted.of_browser])

    def _announce(self, topic: Topic) -> None:
        self._changes[topic] += 1
        for event in self._waiting.get(topic, ()):
            event.set()

    def _version(self, topics: Iterable[Topic]) -> str:
        return " ".join([self._run, *(str(self._changes[topic]) for topic in topics)])

    async def update(
        self, role: str, device: str, wanted: Languages, version: object, has: Mapping[str, Any]
    ) -> dict[str, Any]:
        """Wait until the screen is past `version`. Then give the regions whose checksums are not in `has`."""
        screen = self.screen(role, device, wanted)
        topics: list[Topic] = screen.topics if isinstance(screen, StudentScreen) else [STAFF]
        if not isinstance(screen, StudentScreen) or screen.held:
            self.heard[device if role == "student" else STAFF] = time.monotonic()
        if version == self._version(topics):
            await self._change_of(topics)
        if role != "student" and version:
            # These screens follow every table. The larger the class, the longer they take to draw.
            await asyncio.sleep(
                max(0.25, len(self.live.members) / 300) if self.live.state.step == "play" else 0.05
            )
        if isinstance(screen, StudentScreen) and screen.table:
            await self.live.writer.written(screen.table.path)
        if role == "projector" and self.live.tables and not self._has_bands:  # No other page shows them.
            self._has_bands = True
            self.bands.start()
        screen = self.screen(role, device, wanted)
        regions = screen.draw(silent=ENDED if self.live.state.step == "done" else OFFLINE)
        sums = {name: _checksum(regions.get(name, "")) for name in REGIONS}
        changed = {name: regions.get(name, "") for name in REGIONS if sums[name] != has.get(name)}
        if "board" in changed:
            parts = self._boards.parts(changed["board"], sums["board"], has.get("board"))
            changed["board"] = parts or changed["board"]
        version = self._version(screen.topics if isinstance(screen, StudentScreen) else topics)
        update = {"version": version, "has": sums, "regions": changed | {"cue": regions["cue"]}}
        return update | ({"links": self.network.links} if role == "teacher" else {})

    async def _change_of(self, topics: list[Topic]) -> None:
        changed = asyncio.Event()
        for topic in topics:
            self._waiting[topic].add(changed)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_POLL):
                    await changed.wait()
        finally:
            for topic in topics:
                self._waiting[topic].discard(changed)
                if not self._waiting[topic]:
                    del self._waiting[topic]

    async def run(self, most_idle: float | None) -> None:
        """Until the teacher stops it, or no page has been open for `most_idle` seconds."""
        before = time.monotonic()
        while not self.stopping.is_set():
            await asyncio.sleep(TICK)
            now = time.monotonic()
            online = {device for device, when in self.heard.items() if now - when < ONLINE_FOR}
            # During play, the console counts the seconds for which each table has waited.
            if online != self.online or (self.live.state.step == "play" and int(now) != int(before)):
                self.online.clear()
                self.online |= online
                self._announce(STAFF)
            try:
                self.live.pass_time(min(now - before, 2))  # A longer gap means that this computer slept.
            except Exception:
                logging.getLogger(__name__).exception("A table's bot or clock failed.")
            self.console.follow_the_games()
            before = now
            if most_idle and now - max(self.heard.values()) > most_idle:
                return
