"""A live class with no server: the same controllers, pressed directly."""

from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.source import find_lesson
from boardlab.classroom.live.hosting import Hosting, Languages
from boardlab.classroom.live.network import Network
from boardlab.classroom.live.opening import open_class
from boardlab.screens.controller import WHOLE_TABLE, Press
from tests.classroom.days import NAMES, PLAN, lesson_file, shown


def short_lesson(folder, plan=PLAN):
    cells = ("lesson.predictions(0)", "lesson.band(lesson.simulate())")
    return str(lesson_file(folder / "short.ipynb", *cells, plan=plan))


def prepared(folder, students=6):
    """The folder of a made-up class, with tables of three."""
    day = Day.seated(find_lesson(short_lesson(folder)), "Period 3", NAMES[:students], folder / "class")
    day.write(with_report=False)
    return day


class Room:
    """A device is any word, such as "ana"."""

    def __init__(self, folder, **chosen):
        self.live = open_class(folder, **chosen)
        self.hosting = Hosting(self.live, Network(self.live.state, None, None, None))
        self.hosting.report.start = lambda: None  # It needs a running host.
        self.console, self.members = self.hosting.console, self.live.members

    def teacher(self, action, value="", chosen=""):
        self.console.press(Press(WHOLE_TABLE, action, str(value), str(chosen), steps=[self.console.step]))
        return " ".join(self.console.notices)

    def screen(self, device, chosen="", of_browser=()):
        return self.hosting.screen("student", device, Languages(chosen, list(of_browser)))

    def sees(self, device):
        return shown(self.screen(device))

    def press_of(self, device, action, value="", **fields):
        screen = self.screen(device)
        cue = screen.render()["cue"]
        return Press(screen.viewer, action, str(value), fields=fields, steps=[cue["page"], cue.get("game")])

    def send(self, device, press):
        screen = self.screen(device)
        screen.press(press)
        self.live.writer.finish()
        return " ".join(screen.notices)

    def student(self, device, action, value="", **fields):
        return self.send(device, self.press_of(device, action, value, **fields))

    def join(self, *devices):
        for device in devices:
            assert not self.student(device, "join")
        return self

    def start(self, *devices):
        """They join, predict if there is a lesson, and begin to play."""
        self.join(*devices)
        if self.live.source:
            self.teacher("go_to", "predict")
            for device in devices:
                self.student(device, "predict", 1)
        assert not self.teacher("go_to", "play")
        return self

    def alias(self, device):
        return next(iter(self.live.held_by(device)))

    def member(self, device):
        return self.members[self.alias(device)]

    def next_move(self, number=1):
        """The device that must act, and its usual press. While bots play, time passes."""
        table = self.live.tables[number]
        while not table.waiting_for:
            if table.playback.is_over:
                return None
            self.live.pass_time(1)
            self.live.writer.finish()
        device = next(it.device for it in table.members.values() if it.student.seat == table.waiting_for[0])
        display = table.game.display(self.screen(device).viewer)
        action = "uncover" if display.is_covered else "default" if display.question else "reveal"
        return device, self.press_of(device, action)

    def play_out(self, number=1):
        while move := self.next_move(number):
            self.send(*move)
        return self.live.tables[number]
