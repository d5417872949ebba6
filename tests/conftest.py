"""Fixtures that cost seconds to start, and so are shared by the whole suite."""

import pytest

from tests.browser import launch_chromium, launch_lab


@pytest.fixture(scope="session")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.page() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    with launch_lab(chromium, tmp_path_factory.mktemp("lab")) as running:
        yield running
