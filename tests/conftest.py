"""Fixtures for the whole suite. Those that cost seconds to start are shared."""

import random

import pytest

from tests.browser import launch_chromium, launch_lab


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
        yield running


@pytest.fixture(autouse=True)
def repeatable_luck(request, monkeypatch):
    """A match with no seed picks one. In a test, it picks the same ones in every run."""
    monkeypatch.setattr("boardlab.engine.match.randbelow", random.Random(request.node.name).randrange)
