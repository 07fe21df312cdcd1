"""A headless Chromium for the tests of pages."""

import os
import shutil

import pytest

# Without these, Chromium calls its maker's servers at every start.
OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    executable = os.environ.get("DQ_TEST_BROWSER") or next(filter(None, found), None)
    if executable is None:
        pytest.skip("Needs Chromium on PATH, or its path in DQ_TEST_BROWSER.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=OFFLINE_FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    yield context.new_page()
    context.close()
