"""How quickly a live class answers, how much memory its host takes, and how much it sends to a phone.

python -m benchmarks.live [--quick] [--thinking SHORTEST LONGEST]

Run it on an idle Linux machine with two cores and Chromium. The host is kept to one core. Its students are
clients that speak the real protocol. By default, each presses about two seconds after their move comes.
"""

import argparse
import asyncio
import gzip
import json
import os
import random
import re
import secrets
import statistics
import tempfile
import threading
import time
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import psutil

from benchmarks.panel import CLICK, GAP, PEOPLE
from tests.browser import launch_chromium, launch_lab
from tests.live.hosts import Client, hosting
from tests.live.phones import pages

GAME = ("--game", "politraces")  # The longest game with the largest board, so no table ends early.
THINKING = (1, 3)  # Seconds. The lessons allow about 3.5 for a press of Politraces.

# Pages in one browser share a clock, so one can note a press and another the paint that follows.
PRESS = """() => {
    const control = document.querySelector(".boardlab-panel .boardlab-default");
    const now = performance.timeOrigin + performance.now();
    return control && (control.click(), now);
}"""
WATCH = """() => {
    const root = document.querySelector(".boardlab");
    window.painted = new Promise((done) => {
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.timeOrigin + performance.now())));
        });
        watcher.observe(root.querySelector(".bp-at-stage"), { subtree: true, childList: true });
        setTimeout(() => done(null), 2000);  // A secret's cover changes nobody else's screen.
    });
}"""


def slowest(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


class Crowd:
    """Students who play in a thread of their own. `waits` has the milliseconds from a press to its update."""

    def __init__(self, links, students: list[Client]) -> None:
        self.waits: list[float] = []
        self.sizes: list[int] = []
        self.is_playing = True
        staff = [Client(links.teacher), Client(links.projector)]
        self.thread = threading.Thread(target=lambda: asyncio.run(self._play(students, staff)))
        self.thread.start()

    async def _play(self, students: list[Client], staff: list[Client]) -> None:
        tasks = [asyncio.create_task(self._follow(each, each in students)) for each in students + staff]
        while self.is_playing:
            await asyncio.sleep(0.1)
        assert not any(task.done() for task in tasks), "A client failed."

    async def _follow(self, client: Client, plays: bool) -> None:
        """As in live.js, a poll is always waiting, and presses go over a second connection."""
        pressed, pressing = None, None

        async def press_soon(press: dict) -> None:
            nonlocal pressed
            await asyncio.sleep(random.uniform(*THINKING))
            pressed = time.perf_counter()
            await post_press("press", press)

        async with connection(client) as post_poll, connection(client) as post_press:
            while True:
                size, reply = await post_poll("poll", client.seen)
                step = client.regions and client.step
                client.take(json.loads(reply))
                self.sizes += [size] * plays
                if client.step == step:
                    continue  # It is somebody else's move, at the same time as this student's.
                if pressed:
                    self.waits.append(1000 * (time.perf_counter() - pressed))
                    await pressing
                elif pressing:
                    pressing.cancel()  # A clock has run out.
                press = plays and client.usual_press
                pressed, pressing = None, press and asyncio.create_task(press_soon(press))


@asynccontextmanager
async def connection(client: Client):
    """Gives a function that posts a message, and returns the reply's size on the wire and its content."""
    link = client.link
    reader, writer = await asyncio.open_connection(link.hostname, link.port)

    async def post(kind: str, message: dict) -> tuple[int, bytes]:
        body = json.dumps(message)
        headers = f"Host: {link.netloc}\r\nX-Boardlab-Device: {client.device}\r\nAccept-Encoding: gzip"
        request = f"POST {link.path}{kind} HTTP/1.1\r\n{headers}\r\nContent-Length: {len(body)}"
        writer.write(f"{request}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        content = await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        return len(content), gzip.decompress(content) if b"Content-Encoding: gzip" in head else content

    with closing(writer):
        yield post


@contextmanager
def playing(folder: Path, count: int, in_browsers: int = 0):
    """Yields the host, the crowd, and the tokens of the first few students, whom the crowd leaves alone."""
    with hosting(folder / secrets.token_hex(4), *GAME) as host:
        os.sched_setaffinity(host.process.pid, {0})
        students = [Client(host.links.students) for _ in range(count)]
        for student in students:
            student.press("join")
        teacher = Client(host.links.teacher)
        teacher.press("go_to", "play")
        projector = Client(host.links.projector)
        while "gray bands" not in projector.poll(wait=True).regions["page"]:
            pass  # The bots' games for the projector are simulated once, at the start.
        crowd = Crowd(host.links, students[in_browsers:])
        try:
            yield host, crowd, [student.device for student in students[:in_browsers]]
        finally:
            crowd.is_playing = False
            crowd.thread.join()


def panel_clicks(chromium, folder: Path, count: int) -> list[float]:
    with launch_lab(chromium, folder) as lab, lab.open(lab.write("speed.ipynb", "")) as notebook:
        notebook.set_cells(f"import boardlab as bl\nbl.play({GAME[1]!r}, {PEOPLE}, seed=0, guided=False)")
        notebook.run_all()
        notebook.locator(".bp-plot .main-svg").first.wait_for()
        times = []
        for _ in range(count):
            lab.page.wait_for_timeout(GAP)
            times.append(lab.page.evaluate(CLICK, [".boardlab-default", ".boardlab"])[1])
    return times


def to_a_tablemate(chromium, folder: Path, count: int) -> list[float]:
    times: list[float] = []
    with playing(folder, 40, in_browsers=4) as (host, _, tokens), pages(chromium) as open_page:
        phones = [open_page(host.links.students, device=token) for token in tokens]
        sent = "performance.getEntries().filter(it => it.transferSize).slice(0, 4).map(it => it.transferSize)"
        print(f"A first page, in mid-game: {sum(phones[0].evaluate(sent)) / 1000:.0f} KB (goal: at most 300)")
        while len(times) < count:
            phones[0].wait_for_timeout(GAP)
            seat = next(
                at for at, it in enumerate(phones) if it.locator(".bp-action .boardlab-default").count()
            )
            phones[seat - 1].evaluate(WATCH)
            pressed, painted = phones[seat].evaluate(PRESS), phones[seat - 1].evaluate("painted")
            times += [painted - pressed] if painted else []
    return times


def crowded(folder: Path, count: int, seconds: float) -> float:
    with playing(folder, count) as (host, crowd, _):
        process = psutil.Process(host.process.pid)
        time.sleep(5)  # Every page's first drawing comes at once, and is no press.
        crowd.waits.clear()
        process.cpu_percent()
        time.sleep(seconds)
        waits, busy = crowd.waits[:], process.cpu_percent()
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text("ascii"))[1])
    print(
        f"  {count} students: median {statistics.median(waits):.0f}, 95th percentile {slowest(waits):.0f} ms"
    )
    print(
        f"    {len(waits) / seconds:.0f} presses a second take {busy:.0f}% of a core and {peak / 1000:.0f} MB"
    )
    print(f"    An update: median {statistics.median(crowd.sizes) / 1000:.1f} KB")
    return slowest(waits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--thinking", nargs=2, type=float, default=THINKING, help="seconds before a press")
    given = parser.parse_args()
    THINKING, (clicks, seconds) = given.thinking, (10, 8) if given.quick else (100, 40)
    with tempfile.TemporaryDirectory() as scratch:
        with launch_chromium() as chromium:
            in_jupyter = slowest(panel_clicks(chromium, Path(scratch), clicks))
            live = slowest(to_a_tablemate(chromium, Path(scratch), clicks))
        print(f"From a press to a tablemate's painted screen, with 40 playing: {live:.0f} ms")
        print(f"  {live / in_jupyter:.2f} times the panel's {in_jupyter:.0f} ms (goal: at most 2)")
        print("From a press to its update (goals: 10 KB an update, and 400 MB)")
        few, many = (crowded(Path(scratch), count, seconds) for count in (40, 400))
        print(f"  400 against 40: {many / few:.2f} times (goal: at most 3)")
