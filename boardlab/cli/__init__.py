"""The command line. Each command imports what it needs when it runs, so that --help is quick."""

import io
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from boardlab.cli import classes
from boardlab.cli.common import PATH, echo_columns, edition_option, output_option, typed
from boardlab.errors import BadFile, BadSetup, BoardlabError, unknown
from boardlab.files.destinations import check_output
from boardlab.files.disk import as_path as as_path
from boardlab.files.disk import write_whole
from boardlab.files.quoting import decoded
from boardlab.files.quoting import for_this_shell as for_this_shell
from boardlab.lazy import spare_a_slow_import
from boardlab.version import __version__


class Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command, or with JupyterLab's options alone, the command is `lab`."""
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["lab", *args]
        elif not args[0].startswith("-") and args[0] not in self.commands:
            raise BadSetup(unknown("command", args[0], self.commands))
        return super().parse_args(ctx, [decoded(word) for word in args])

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boardlab")
def commands() -> None:
    """Play board games in Jupyter, simulate the same rules, change one, and get a report.

    With no command, opens JupyterLab.
    """


@commands.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [JUPYTERLAB OPTIONS]")
def lab(words: tuple[str, ...]) -> None:
    """Open the notebooks and lessons in JupyterLab.

    They are copied into FOLDER (my-boardlab, unless you name one), and nothing is overwritten.
    Other options, such as --no-browser or --port 8890, go to JupyterLab.
    """
    from boardlab.classroom.lessons.workspace import copy_notebooks, folder_among, open_lab

    folder, passed = folder_among(words)
    copied = copy_notebooks(folder)
    click.echo(f"Your notebooks are in {folder.resolve()} ({len(copied)} new). Stop with Ctrl-C.")
    open_lab(folder, passed)


@commands.command()
def lessons() -> None:
    """List the lessons."""
    from boardlab.classroom.lessons.source import shipped_lessons
    from boardlab.library import find_game

    rows = []
    for lesson in shipped_lessons():
        games = ", ".join(find_game(play.game).title for play in lesson.plan.games)
        rows.append((f"{lesson.plan.number:2}", lesson.plan.title, games, lesson.path.stem))
    echo_columns(rows)


for command in (classes.report, classes.class_, classes.gradebook, classes.forget):
    commands.add_command(command)


@commands.command()
@click.argument("folder", type=PATH)
@click.option(
    "--lesson", metavar="LESSON", help="A number, a name or a notebook's path. By default, lesson 1."
)
@click.option("--game", metavar="GAME", help="Only play this game, with no lesson.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule for --game.")
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="By default, the class's last one.")
@click.option(
    "--address", metavar="ADDRESS", help="Open the class to the room at this address; 0.0.0.0 for all."
)
@click.option("--public-url", metavar="URL", help="Where a proxy in front of the host is reached.")
@click.option("--language", metavar="CODE", help="For the projector, and for devices to start in, as: es")
def host(folder: Path, game: str | None, rules: Sequence[str], **settings: Any) -> None:
    """Host a live class, which students join on their own devices.

    FOLDER is a class that `class` has prepared. A new one makes a walk-in class, which needs no list.
    The same command goes on where the class stopped, with the same links. Stop with Ctrl-C.
    """
    from boardlab.classroom.live.server import serve

    if rules and not game:
        raise BadSetup("--rule goes with --game. A lesson has its own house rules.")
    with suppress(KeyboardInterrupt):
        serve(
            folder.absolute(),
            click.echo,
            game=game,
            house_rules=_house_rules(game, rules) if game else None,
            **settings,
        )


@commands.command()
@click.argument("game")
@click.option("--bots", required=True, metavar="A,B", help="A bot for each seat, as: careful,careful,random")
@click.option("--games", type=int, default=1000, show_default=True, metavar="N")
@click.option("--seed", type=int, default=0, show_default=True, metavar="N")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule. May be repeated.")
@click.option("--jobs", type=int, default=1, metavar="N", help="Processor cores to use.")
@output_option("FILE.csv", required=False)
@edition_option
def simulate(game: str, bots: str, rules: Sequence[str], output: Path | None, **settings: Any) -> None:
    """Let bots play many games, and print the summary."""
    from boardlab import analysis
    from boardlab.classroom.roster.spreadsheets import spreadsheet

    if output:
        check_output(output, ".csv")
    seated = [bot.strip() for bot in bots.split(",") if bot.strip()]
    runs = analysis.simulate(game, seated, house_rules=_house_rules(game, rules), **settings)
    if output:
        edition = settings["edition"].name if settings["edition"] else "standard"
        write_whole(output, spreadsheet(runs.rows_with_settings(edition)))
    click.echo(repr(runs))


@commands.command()
@click.argument("game")
@output_option("FILE.toml")
def edition(game: str, output: Path) -> None:
    """Write a copy of a game's board, cards and prices, to edit."""
    from boardlab.classroom.lessons.editions import standard_edition

    content = standard_edition(game)
    check_output(output, ".toml")
    if output.exists() and output.read_bytes() != content:
        raise BadFile(f"{output} exists, and may hold your changes. Choose another name, or delete it first.")
    write_whole(output, content)
    click.echo(f"Wrote {output}. Edit it, and give it to other commands with --edition.")


@commands.command("print")
@click.argument("game")
@output_option("FILE.html")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="As: --rule labels=classroom")
@edition_option
@click.option("--language", metavar="CODE", help="Of the board, cards and rules, as: es")
def print_(game: str, output: Path, rules: Sequence[str], edition: Path | None, language: str | None) -> None:
    """Lay out a game's board, cards, tokens and rules for paper."""
    from boardlab.engine.opening import open_box
    from boardlab.library import find_game

    box = open_box(find_game(game), edition, _house_rules(game, rules))
    check_output(output, ".html", ".htm")
    from boardlab.classroom.paper.printing import print_html

    write_whole(output, print_html(box, language=language))
    click.echo(f"Wrote {output}. Open it in a browser, and print it.")


@commands.command()
@click.argument("folder", type=PATH)
@click.option("--lesson", "chosen", multiple=True, metavar="LESSON", help="Only this one. May be repeated.")
@click.option("--no-report", is_flag=True, help="Skip the reports to project, which take longest.")
@click.option("--language", metavar="CODE", help="For the reports, and for pages to start in, as: es")
@edition_option
def site(
    folder: Path, chosen: Sequence[str], no_report: bool, edition: Path | None, language: str | None
) -> None:
    """Build a static site that plays in a browser, with nothing installed.

    It needs the extra `site`. The first build also needs Node.js and the internet.
    """
    from boardlab.classroom.site.building import build_site

    size = build_site(
        folder, chosen, edition=edition, reports=not no_report, language=language, say=click.echo
    )
    click.echo(f"Wrote {folder} ({size / 1e6:.0f} MB). Copy it to any web host. To try it on this computer:")
    click.echo(typed(sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder))


def _house_rules(game: str, words: Sequence[str]) -> dict[str, Any]:
    from boardlab.classroom.lessons.parameters import house_rules
    from boardlab.library import find_game

    return house_rules(find_game(game).house_rules, words)


def main(arguments: Sequence[str] | None = None) -> None:
    spare_a_slow_import()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console shows "?" for what it lacks.
    try:
        with warnings.catch_warnings():
            # Python's own form adds a file and a line of ours, which tell a teacher nothing.
            warnings.showwarning = lambda message, *_, **__: click.echo(f"Warning: {message}", err=True)
            commands.main(arguments, prog_name="boardlab", windows_expand_args=False)
    except BoardlabError as error:
        _stop(str(error))
    except OSError as error:
        _stop(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")


def _stop(message: str) -> None:
    click.echo(f"Error: {message}", err=True)
    sys.exit(2)
