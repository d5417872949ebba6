"""The browser site: its size, what one visit downloads, and the time until a first click is answered.

python -m benchmarks.site [FOLDER]

FOLDER is a site that is built already. Without it, one with all lessons is built, and thrown away.
Needs the extra `test` and Chromium. The site is served from 127.0.0.1, so the network takes no time.
The browser keeps no HTTP cache here, so a reload fetches everything again.
"""

import gzip
import statistics
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from boardlab.classroom.site.building import build_site
from tests.browser import launch_chromium

ROUNDS = 3


def first_click(page, address):
    """From the link to a board on the screen, pressing Start as soon as it shows."""
    began = time.perf_counter()
    page.goto(address)
    page.wait_for_selector("#site-cover", state="hidden")
    page.get_by_role("button", name="Start Bootstraps").click()
    page.wait_for_selector(".bp-seats")
    return time.perf_counter() - began


def reload(page):
    began = time.perf_counter()
    page.reload()
    page.wait_for_selector("#site-cover", state="hidden")
    page.wait_for_selector(".bp-seats")
    return time.perf_counter() - began


def measure(site):
    sent = set()

    class Host(SimpleHTTPRequestHandler):
        def copyfile(self, source, destination):
            sent.add(Path(source.name))
            super().copyfile(source, destination)

        def log_message(self, *_):
            pass

    times = {"First click, empty cache": [], "Back in the game after a reload": []}
    first, again = times.values()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with launch_chromium() as chromium:
            for _ in range(ROUNDS):
                with chromium.page() as page:
                    first.append(
                        first_click(page, f"http://127.0.0.1:{server.server_port}/games/bootstraps/")
                    )
                    page.wait_for_function("history.state?.save")
                    again.append(reload(page))
        server.shutdown()

    files = [path for path in site.rglob("*") if path.is_file()]
    lessons, reports = (len(list(site.glob(f"lessons/*/{name}.html"))) for name in ("index", "report"))
    visit = [path.read_bytes() for path in sent]
    size = sum(path.stat().st_size for path in files)
    print(f"Site: {size / 1e6:.1f} MB in {len(files)} files, with {lessons} lessons and {reports} reports")
    print(
        f"First visit: {sum(map(len, visit)) / 1e6:.1f} MB in {len(visit)} files, "
        f"or {sum(len(gzip.compress(content, 6)) for content in visit) / 1e6:.1f} MB with gzip"
    )
    for name, seconds in times.items():
        spread = f"{min(seconds):.1f} to {max(seconds):.1f}"
        print(f"{name}: {statistics.median(seconds):.1f} s (median of {ROUNDS}, {spread})")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(Path(sys.argv[1]))
    else:
        with TemporaryDirectory() as scratch:
            build_site(scratch, say=print)
            measure(Path(scratch))
