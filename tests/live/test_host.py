"""`boardlab host` as a real process, with clients that speak its protocol."""

import base64
import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

import boardlab as bl
from boardlab.classroom.desk.class_folder import CLASS_REPORT, GRADEBOOK, HANDED_IN, LIVE, SEATING
from boardlab.classroom.live import server
from tests.browser import PATIENCE
from tests.classroom.days import NAMES, boardlab, readable, rows_of
from tests.live.hosts import Client, hosting
from tests.live.rooms import prepared

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("walk-in"), "--game", "pig") as running:
        yield running


def get(link):
    try:
        with build_opener(ProxyHandler({})).open(link) as reply:
            return reply.status, reply.read().decode()
    except HTTPError as refusal:
        return refusal.code, refusal.read().decode()


def test_it_prints_three_links_and_listens_on_this_computer_alone(host):
    assert [line.split()[0] for line in host.said] == ["Students:", "Teacher:", "Projector:"]
    assert all(link.startswith("http://127.0.0.1:") and get(link)[0] == 200 for link in host.links)
    Client(host.links.teacher).poll()
    connections = psutil.Process(host.process.pid).net_connections()
    assert {end.ip for each in connections for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


def test_opening_a_link_claims_no_seat_and_a_typed_code_leads_to_the_class(host):
    front, code, _ = host.links.students.rsplit("/", 2)
    before = (host.folder / LIVE).read_bytes()
    assert "live.js" in get(f"{front}/?code={code[:3].lower()}+{code[3:]}")[1]
    assert "No class here has that code" in get(f"{front}/?code=AAAAAA")[1]
    assert get(f"{host.links.students}press?do=join")[0] == 403
    assert (host.folder / LIVE).read_bytes() == before


def test_the_console_and_the_projector_need_their_own_keys(host):
    teacher = Client(host.links.teacher)
    for link in (host.links.students, host.links.projector):
        other = Client(link)
        other.press("lock", 1, step=teacher.poll().step)
        assert host.links.teacher.split("/")[-2] not in other.received
        assert get(f"{link}class-report.html")[0] == 404
    assert "Lock the class" in teacher.poll().regions["page"]
    assert Client(host.links.teacher[:-2] + "x/").post("poll", "{}")[0] == 404


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ("{}", {"Origin": "http://elsewhere.test"}, 403),
        ("{}", {"Origin": "null"}, 403),
        ("{}", {"X-Boardlab-Device": ""}, 403),
        ("not JSON", {}, 400),
        ("[]", {}, 400),
        ("[" * 100_000, {}, 400),
        ('{"do": "join", "value": {"a": 1}, "fields": 3, "step": [null]}', {}, 200),
    ],
    ids=range(7),
)
def test_a_message_that_is_not_the_pages_own_is_refused_in_words(host, body, headers, status):
    before = (host.folder / LIVE).read_bytes()
    got, text = Client(host.links.students).post("press", body, **headers)
    assert got == status and "Traceback" not in text and text
    assert (host.folder / LIVE).read_bytes() == before


def test_a_body_past_the_limit_is_refused_before_it_is_sent(host):
    link = Client(host.links.students).link
    with socket.create_connection((link.hostname, link.port), PATIENCE) as line:
        headers = f"Host: {link.netloc}\r\nX-Boardlab-Device: {'a' * 32}\r\nContent-Length: {10**9}"
        line.sendall(f"POST {link.path}press HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        reply = line.makefile("rb").read().decode()
    assert " 413 " in reply and "at most 200,000 bytes" in reply


def test_a_flood_of_presses_is_refused_and_holds_up_nobody_else(host):
    flooder, other = Client(host.links.students), Client(host.links.students)
    flooder.press("join")
    with ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: flooder.post("press", '{"do": "nothing"}'), range(50 * server.BURST * 8))
        refusal = next(text for status, text in replies if status == 429)
        pool.shutdown(cancel_futures=True)
    assert "the limit is 40 a second" in refusal and other.press("join") == {"refusal": ""}


def test_joins_are_limited_by_class(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    limits = server.Limits()
    allowed = sum(limits.allows("", server.JOINS_A_SECOND) for _ in range(2_000))
    assert allowed == pytest.approx(1_000, abs=1)


def test_a_second_host_of_the_same_folder_is_refused(host):
    second = boardlab("host", host.folder)
    assert second.returncode == 2 and "is being hosted already" in second.stderr


def test_a_prepared_class_gets_the_same_report_and_gradebook_as_from_its_files(tmp_path):
    day = prepared(tmp_path)
    with hosting(day.folder) as host:
        teacher, students = Client(host.links.teacher), [Client(host.links.students) for _ in range(5)]
        for student, seat in zip(students, day.seats, strict=False):
            student.press("join", seat.alias)
        teacher.press("go_to", "predict")
        for student in students[1:]:
            student.press("predict", 1)
        students[0].press("predict", "")
        teacher.press("go_to", "play")
        seeds = [str(bl.load(path).seed) for path in (day.folder / HANDED_IN).glob("*.json")]
        while not all(student.poll().regions["cue"]["over"] for student in students):
            for student in students:
                student.play()
                assert student.regions["cue"]["over"] or not any(seed in student.received for seed in seeds)
        teacher.press("go_to", "write")
        for number, (student, seat) in enumerate(zip(students, day.seats, strict=False)):
            student.press("typed", fields={f"answer {seat.alias}": f"=Answer number {number}"})
        assert "Wi-Fi" in students[0].regions["cue"]["silent"]
        teacher.press("go_to", "done")
        assert "The class is over" in students[0].poll().regions["cue"]["silent"], "She may now stop hosting."
        while "Download gradebook.csv" not in teacher.poll(wait=True).regions["page"]:
            assert "alert" not in teacher.regions["page"]
        downloaded = base64.b64decode(teacher.press("download", GRADEBOOK)["content"])

    keys = [link.split("/")[-2] for link in host.links[1:]]
    for number, student in enumerate(students):
        others = [other.device for other in students if other is not student]
        assert not any(secret in student.received for secret in (*NAMES[:6], *keys, *others))
        assert set(re.findall(r"Answer number (\d)", student.received)) == {str(number)}
    assert not any(name in teacher.received for name in NAMES[:6]), (
        "A notebook may be saved with the console."
    )

    files = ["--saves", day.folder / HANDED_IN, "--seating", day.folder / SEATING]
    outputs = ["--gradebook", tmp_path / "grades.csv", "-o", tmp_path / "report.html"]
    done = boardlab("report", day.source.path, *files, *outputs)
    assert done.returncode == 0, done.stderr
    assert downloaded == (tmp_path / "grades.csv").read_bytes()
    rows = {row["alias"]: row for row in rows_of(tmp_path / "grades.csv")}
    assert [rows[seat.alias]["attendance"] for seat in day.seats] == ["present"] * 5 + ["absent"]
    assert rows[day.seats[0].alias]["answer"] == "'=Answer number 0"
    live, from_files = (
        path.read_text(encoding="utf-8").partition("</main>")[0]
        for path in (day.folder / CLASS_REPORT, tmp_path / "report.html")
    )
    assert live == from_files and "2 finished games from Period 3" in readable(live)
    assert json.loads((day.folder / LIVE).read_bytes())["step"] == "done"


def test_after_a_move_a_page_gets_a_small_part_of_the_board_and_has_the_whole(tmp_path):
    with hosting(tmp_path / "class", "--game", "yes_we_can") as host:
        ana = Client(host.links.students)
        ana.press("join")
        Client(host.links.teacher).press("go_to", "play")
        first = ana.poll().regions["board"]
        while ana.regions["board"] == first:
            if press := ana.usual_press:
                ana.post("press", json.dumps(press))
            ana.received = ""
            ana.poll(wait=True)
        parts = json.loads(ana.received)["regions"]["board"]
        assert isinstance(parts, list) and len(json.dumps(parts)) < len(first) / 3
        afresh = Client(host.links.students, ana.device)
        while not ana.usual_press:  # Then no bot moves between the two polls.
            ana.poll(wait=True)
        assert ana.poll().regions["board"] == afresh.poll().regions["board"]
