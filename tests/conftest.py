"""Fixtures for the whole suite. Those that cost seconds to start are shared."""

import gc
import random
from collections import Counter

import pytest

from tests.browser import launch_chromium, launch_lab

gc.set_threshold(50_000)  # At the usual 700, a tenth of the time goes to looking for garbage.


def pytest_collection_modifyitems(items):
    """Each file goes whole to one worker. The slowest go first, so that the workers finish together."""
    weights = Counter()
    for item in items:
        weights[item.path] += bool(item.get_closest_marker("slow")) + 3 * bool(
            item.get_closest_marker("browser")
        )
    items.sort(key=lambda item: -weights[item.path])


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests are here to stay, so no later search for garbage reads them.


@pytest.fixture(scope="session")
def chromium():
    with launch_chromium(lightest=True) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.page() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    with launch_lab(chromium, tmp_path_factory.mktemp("lab")) as running:
        running.page.emulate_media(reduced_motion="reduce")  # Animations are costly without a graphics card.
        yield running


@pytest.fixture(autouse=True)
def repeatable_luck(request, monkeypatch):
    """A match with no seed picks one. In a test, it picks the same ones in every run."""
    monkeypatch.setattr("boardlab.engine.match.randbelow", random.Random(request.node.name).randrange)
