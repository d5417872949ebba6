"""A live host in a real process on 127.0.0.1, and a client that speaks its protocol."""

import gzip
import json
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from html import unescape
from http.client import HTTPConnection
from urllib.parse import urlsplit

from boardlab.classroom.live.network import Links


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class LiveHost:
    def __init__(self, folder, *options):
        self.folder = folder
        self.command = [sys.executable, "-m", "boardlab", "host", *map(str, (folder, *options))]
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.said = [self.process.stdout.readline().rstrip() for _ in Links._fields]
        self.links = Links(*(line.partition(": ")[2] for line in self.said))
        assert all(self.links), self.process.communicate()[1]

    def kill(self):
        self.process.kill()
        assert self.process.communicate()[1] == "", "The host printed an error."


@contextmanager
def hosting(folder, *options):
    host = LiveHost(folder, *options, *(() if "--port" in options else ("--port", 0)))
    try:
        yield host
    finally:
        host.kill()


class Client:
    """One page, as live.js is."""

    def __init__(self, link, device=None):
        self.link, self.device = urlsplit(link), device or secrets.token_hex(16)
        self.regions, self.seen, self.received = {}, {}, ""

    def post(self, kind, body, **headers):
        connection = HTTPConnection(self.link.hostname, self.link.port, timeout=60)
        try:
            headers = {"X-Boardlab-Device": self.device, "Accept-Encoding": "gzip"} | headers
            sent = {name.replace("_", "-"): value for name, value in headers.items() if value}
            connection.request("POST", self.link.path + kind, body, sent)
            reply = connection.getresponse()
            content = reply.read()
        finally:
            connection.close()
        text = (gzip.decompress(content) if reply.getheader("Content-Encoding") else content).decode()
        self.received += text
        return reply.status, text

    def poll(self, wait=False):
        status, text = self.post("poll", json.dumps(self.seen | ({} if wait else {"version": None})))
        assert status == 200, text
        return self.take(json.loads(text))

    def take(self, update):
        self.seen = {key: update[key] for key in ("version", "has")}
        if isinstance(parts := update["regions"].get("board"), list):
            before = self.regions["board"].split("</g>")
            update["regions"]["board"] = "</g>".join(before[it] if type(it) is int else it for it in parts)
        self.regions |= update["regions"]
        return self

    @property
    def step(self):
        return " ".join(self.regions["cue"].get(part, "") for part in ("page", "game"))

    def press(self, action, value="", **more):
        message = {"do": action, "value": value, "step": self.poll().step} | more
        status, text = self.post("press", json.dumps(message))
        assert status == 200, text
        self.poll()
        return json.loads(text)

    @property
    def usual_press(self):
        """What the control that goes on would send, or None while there is none."""
        control = re.search(r"<button[^>]*boardlab-default[^>]*>", self.regions["stage"])
        if not control:
            return None
        given = {name: unescape(value) for name, value in re.findall(r'data-(\w+)="(.*?)"', control[0])}
        return given | {"do": "default" if given["do"] == "submit" else given["do"], "step": self.step}

    def play(self):
        if press := self.poll().usual_press:
            assert self.post("press", json.dumps(press)) == (200, '{"refusal": ""}')
        else:
            time.sleep(0.02)  # Callers loop while bots play, and would otherwise take a whole core.
        return self.poll()
