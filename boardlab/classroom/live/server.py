"""The Tornado host. Each page asks for updates by long polling, and sends its presses as POSTs.

Those two pass through school proxies that cut WebSockets. Every address in a page is relative to that page.
"""

import asyncio
import base64
import json
import logging
import re
import sys
import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout
from tornado import httpserver, web

from boardlab.classroom.desk.class_folder import CLASS_REPORT, CLASS_SLIDES, LIVE
from boardlab.classroom.live.hosting import Hosting, Languages
from boardlab.classroom.live.jobs import output
from boardlab.classroom.live.network import Links, Network
from boardlab.classroom.live.opening import open_class
from boardlab.classroom.live.student import StudentScreen
from boardlab.classroom.rendering import page
from boardlab.errors import BadSetup, BoardlabError, checked_language
from boardlab.language import in_language, language_codes, language_name, tr, translatable
from boardlab.screens import assets
from boardlab.screens.controller import WHOLE_TABLE, Press

LARGEST_BODY = 200_000  # Bytes: ten full answers from one device, whatever their alphabet.
PRESSES_A_SECOND, JOINS_A_SECOND = 40, 200  # From one device; and from all that have no seat, together.
BURST = 5  # Seconds' worth that may come at once.
MOST_POLLS = 4_000
STATIC = Path(__file__).with_name("static")
POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'self'"
)
REPORTS = {("projector", "slides.html"): CLASS_SLIDES, ("teacher", "class-report.html"): CLASS_REPORT}


@cache
def static_file(name: str) -> str:
    if name == "plotly.js":
        from plotly.offline import get_plotlyjs

        return str(get_plotlyjs())
    shared = assets.SCRIPT if name == "live.js" else assets.ANIMATIONS + assets.STYLE
    return shared + (STATIC / name).read_text(encoding="utf-8")


class Limits:
    """A whole school may share one network address, so limits go by device and by class."""

    def __init__(self) -> None:
        self.polls = 0
        self._booked_until: dict[str, float] = {}

    def allows(self, who: str, rate: int) -> bool:
        now = time.monotonic()
        until = max(now, self._booked_until.get(who, now)) + 1 / rate
        if until - now > BURST:
            return False
        self._booked_until[who] = until
        return True


class QuickGzip(web.GZipContentEncoding):
    GZIP_LEVEL = 1  # An update is a tenth larger than at the usual level, and takes half the time.


class Refusal(web.HTTPError):
    def __init__(self, status: int, words: str) -> None:
        super().__init__(status)
        self.words = words


class Handler(web.RequestHandler):
    def initialize(self, hosting: Hosting, limits: Limits) -> None:
        self.hosting, self.limits = hosting, limits

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "same-origin")  # The address holds the key.
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache, private")

    @property
    def languages(self) -> Languages:
        headers = self.request.headers
        chosen = headers.get("X-Boardlab-Language") or self.get_query_argument("language", "")
        # A browser lists its languages with the best first, as in "es-MX,es;q=0.9,en;q=0.8".
        listed = headers.get("Accept-Language", "")[:200].split(",")
        return Languages(chosen, [each.partition(";")[0].strip() for each in listed])

    def finish_page(self, template: str, **values: Any) -> None:
        with in_language(self.hosting.language_for(self.languages)):
            self.finish(page(template, **values))

    def role(self, key: str) -> str:
        if role := self.hosting.role_of(key):
            return role
        raise Refusal(404, translatable("No class has that link. Scan the code on the projector again."))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        with in_language(self.hosting.language_for(self.languages)):
            other = tr("The class cannot answer that ({status}).", status=status_code)
            self.finish(tr(error.words) if isinstance(error, Refusal) else other)


class FrontPage(Handler):
    def get(self) -> None:
        """For somebody who has typed the address without the class's code."""
        code = re.sub("[^A-Z0-9]", "", self.get_argument("code", "").upper())
        chosen = self.languages.chosen
        if self.hosting.role_of(code) == "student":
            self.redirect(f"{code}/?language={chosen}" if chosen in language_codes() else f"{code}/")
        else:
            names = {each: language_name(each) for each in language_codes()}
            self.finish_page("live-code.html", is_wrong=bool(code), languages=names, chosen=chosen)


class Files(Handler):
    """No GET changes anything, since chat apps open links to preview them."""

    def get(self, key: str, name: str | None) -> None:
        role = self.role(key)
        if name is None:
            self.redirect(f"{key}/")
        elif name == "":
            self.finish_page("live.html", role=role, title=self.hosting.live.plan.title)
        elif name in ("live.js", "live.css", "plotly.js"):
            self.set_header(
                "Content-Type", f"text/{'css' if name == 'live.css' else 'javascript'}; charset=utf-8"
            )
            self.finish(static_file(name))
        elif (role, name) in REPORTS and self.hosting.report.runs:
            self.set_header("Content-Security-Policy", "frame-ancestors 'self'")  # A report has its own.
            self.finish(output(self.hosting.live, REPORTS[role, name]).read_bytes())
        else:
            raise Refusal(404, translatable("There is no such page."))


@web.stream_request_body
class Messages(Handler):
    def prepare(self) -> None:
        """This runs before the body is read, so a refusal is quick."""
        headers, self._body = self.request.headers, b""
        # A browser lets no page of another origin send this header without our consent, which we never give.
        self.device = headers.get("X-Boardlab-Device", "")
        if self.request.method != "POST" or not re.fullmatch("[0-9a-f]{32}", self.device):
            raise Refusal(403, "Only the class's own page can press.")
        if not self._is_same_origin():
            raise Refusal(403, "Only the class's own page can press. Behind a proxy, use --public-url.")
        length = headers.get("Content-Length", "")
        if not length.isdecimal() or int(length[:12]) > LARGEST_BODY:
            raise Refusal(413, f"A message must state its length, and be at most {LARGEST_BODY:,} bytes.")

    def _is_same_origin(self) -> bool:
        """A client that is no browser names no origin, and no other site's page can make use of it."""
        headers = self.request.headers
        if "Origin" not in headers or headers.get("Sec-Fetch-Site") == "same-origin":
            return True
        public = urlsplit(self.hosting.network.public_url).netloc or None
        return headers["Origin"].partition("://")[2] in (
            self.request.host,
            headers.get("X-Forwarded-Host"),
            public,
        )

    def data_received(self, chunk: bytes) -> None:
        self._body += chunk

    async def post(self, key: str, kind: str) -> None:
        role = self.role(key)
        try:
            message = json.loads(self._body)
            has = dict(message.get("has") or {})
        except (ValueError, TypeError, AttributeError, RecursionError):
            raise Refusal(400, "That message cannot be read.") from None
        self.write(await (self._press(role, message) if kind == "press" else self._poll(role, message, has)))

    async def _poll(self, role: str, message: dict[str, Any], has: dict[str, Any]) -> dict[str, Any]:
        if self.limits.polls >= MOST_POLLS and role == "student":
            raise Refusal(429, f"Too many pages are open: the limit is {MOST_POLLS:,}.")
        self.limits.polls += 1
        try:
            return await self.hosting.update(role, self.device, self.languages, message.get("version"), has)
        finally:
            self.limits.polls -= 1

    async def _press(self, role: str, message: dict[str, Any]) -> dict[str, Any]:
        """The reply acknowledges the press, and is sent only once its result is saved."""
        screen = self.hosting.screen(role, self.device, self.languages)
        if not isinstance(screen, StudentScreen):
            if download := screen.take(Press.read(WHOLE_TABLE, message)):
                return {"download": download.name, "content": base64.b64encode(download.content).decode()}
            return {}
        who, rate = (self.device, PRESSES_A_SECOND) if screen.held else ("", JOINS_A_SECOND)
        if not self.limits.allows(who, rate):
            raise Refusal(429, f"Too many presses at once: the limit is {rate} a second.")
        screen.take(Press.read(screen.viewer, message))
        if screen.table:
            await self.hosting.live.writer.written(screen.table.path)
        return {"refusal": " ".join(screen.notices)}


def serve(
    folder: Path,
    on_ready: Callable[[Links], None],
    lesson: str | None = None,
    game: str | None = None,
    house_rules: Mapping[str, Any] | None = None,
    port: int | None = None,
    address: str | None = None,
    public_url: str | None = None,
    most_idle: float | None = None,
    language: str | None = None,
) -> None:
    """Host the class until the teacher stops it."""

    async def run() -> None:
        live = open_class(folder, lesson, game, house_rules)
        live.state.language = language or live.state.language
        network = Network(live.state, port, address, public_url)
        shared = {"hosting": (hosting := Hosting(live, network)), "limits": Limits()}
        routes: Any = [
            ("/", FrontPage, shared),
            ("/([A-Za-z0-9]+)/(poll|press)", Messages, shared),
            (r"/([A-Za-z0-9]+)(?:/([\w.-]*))?", Files, shared),
        ]
        server = httpserver.HTTPServer(
            web.Application(routes, transforms=[QuickGzip]),
            max_body_size=LARGEST_BODY,
            idle_connection_timeout=120,
            body_timeout=30,
        )
        network.start(server.add_sockets)
        live.changed()
        on_ready(network.links)
        with network.awake:
            await hosting.run(most_idle)

    for name in ("tornado.access", "tornado.general"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # They would print the keys, and every wrong link.
    if language is not None:
        checked_language(language)
    open_class(folder, lesson, game, house_rules)  # So that a mistake leaves no folder with a lock in it.
    try:
        with FileLock(folder / f"{LIVE}.lock", timeout=3):
            asyncio.run(run())
    except Timeout:
        raise BadSetup(f"{folder} is being hosted already. Stop that host first.") from None


if __name__ == "__main__":  # As remote.py starts it. The one line that it prints is any problem, as JSON.
    try:
        serve(Path(sys.argv[1]), lambda _: print('""', flush=True), **json.loads(sys.argv[2]))
    except (BoardlabError, OSError) as error:
        print(json.dumps(str(error)))
