"""The site's words: those that a page shows before Python has started, and the catalogs that Python gets."""

import json
from collections.abc import Callable, Iterable
from typing import TypeVar

from boardlab.classroom.lessons.source import Source
from boardlab.classroom.lessons.translating import plan_texts
from boardlab.language import (
    CATALOGS,
    ENGLISH,
    compiled_catalog,
    in_language,
    language_codes,
    language_name,
    locale_of,
    next_language,
    tr,
)

T = TypeVar("T")


def in_each_language(make: Callable[[], T]) -> dict[str, T]:
    made = {}
    for code in language_codes():
        with in_language(code):
            made[code] = make()
    return made


def page_words(title: str) -> dict[str, str]:
    """For static/page.js, which fills the blanks."""
    return {
        "title": title,
        "next": next_language(),
        "nextName": language_name(next_language()),
        "site": tr("Site"),
        "home": tr("All games and lessons"),
        "download": tr("Download the save"),
        "saved": tr("Saved in this browser. Download it before you sign out."),
        "unsaved": tr("This browser is not saving your game. Download it before you leave this page."),
        "loading": tr("Loading…"),
        "firstVisit": tr(
            "The first visit takes longest. Nothing is installed, and nothing is sent anywhere."
        ),
        "starting": tr("Starting Python in your browser…"),
        "settingOut": tr("Setting out the pieces…"),
        "slow": tr("This is taking long. On a slow network, wait a little more. Saved games are safe."),
        "again": tr("Try again"),
        "otherTab": tr("This is now open in another tab."),
        "goesOnThere": tr("Your game goes on there."),
        "playHere": tr("Play it here instead"),
        "failed": tr("The game could not start."),
        "cause": tr("Something went wrong ({cause})."),
        "asFile": tr(
            "This page was opened as a file. Put the site's folder on a web server, and open it from there."
        ),
        "wrongType": tr("The server gave the wrong type for {file}."),
        "serverError": tr("The server gave error {status} for {file}."),
        "serverNeeds": tr(
            "If the site has just been published again, reload. The server must give .mjs files as "
            "text/javascript, .wasm as application/wasm, and .zip."
        ),
    }


def catalog_files(sources: Iterable[Source]) -> dict[str, bytes]:
    """The catalogs, compiled, so that a browser needs no Babel. A lesson's findings stay behind."""
    shown = {text for source in sources for text in plan_texts(source.plan_data)}
    files = {}
    for code in language_codes():
        folder = f"boardlab/{CATALOGS.name}/{code}"
        files[f"{folder}/locale.json"] = json.dumps(locale_of(code)).encode()
        if code != ENGLISH:
            files[f"{folder}/compiled.mo"] = compiled_catalog(
                code, lambda catalog, english: english in shown or not catalog.startswith("lesson-")
            )
    return files
