import gc
import json
import os
import signal
import sys
from functools import cache, partial
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from hypothesis import settings
from playwright.async_api import async_playwright

import tavola
from tavola.catalog import loading
from tavola.runtime import rebuilding
from tavola.server import pages
from tests.support.browser import SIGN_IN, UNHURRIED, WIDE, launch_chromium, launch_firefox
from tests.support.local import LocalServer
from tests.support.playing import CARDS
from tests.support.server import Server

PACKAGE = Path(tavola.__file__).parent

settings.register_profile("tests", derandomize=True, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=5000, deadline=None, print_blob=True)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "tests"))

# Hundreds of processes start here. Where this is set, each would compile Tavola anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell's background job ignores Ctrl+C, and so would each process that a test sends it to.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(50_000)  # as in `tavola serve`


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="open pages in Firefox")


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full collection walks all that the tests have imported.


@pytest.fixture(scope="session", autouse=True)
def cheap_hashes():
    """For servers in this process. One that `serve` starts pays the real quarter of a second."""
    cheap = partial(PasswordHasher, time_cost=1, memory_cost=8, parallelism=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tavola.community.accounts.PasswordHasher", cheap)
        yield


@pytest.fixture(scope="session", autouse=True)
def games_read_once():
    """Each server in this process would check and list the same files: half of its start."""
    files, fingerprint, fingerprints = pages._files, rebuilding._fingerprint, {}
    our_files = cache(files)

    def files_of(folder):
        return dict(our_files(folder)) if folder.is_relative_to(PACKAGE) else files(folder)

    def fingerprint_of(box):
        if (classes := (box.rules, *box.bots.values())) not in fingerprints:
            fingerprints[classes] = fingerprint(box)
        return fingerprints[classes]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "installed", cache(loading.installed))
        patch.setattr(pages, "_files", files_of)
        patch.setattr(rebuilding, "_fingerprint", fingerprint_of)
        yield


@pytest.fixture
async def serve(tmp_path):
    """`await serve(settings, *flags)` starts a real `tavola serve` process on free ports."""
    servers = []

    async def start(settings=None, *flags):
        servers.append(Server(tmp_path / f"server-{len(servers)}", settings or {}, flags))
        await servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        await server.close()


@pytest.fixture
async def local(tmp_path):
    """`await local(settings, *game_files)` serves from this process, on a fake clock."""
    servers = []

    async def start(settings=None, *game_files):
        servers.append(LocalServer(tmp_path / f"local-{len(servers)}", settings or {}, game_files))
        await servers[-1].start()
        return servers[-1]

    yield start
    for server in servers:
        await server.close()


@pytest.fixture
async def server(local):
    """A `local` server with the game in `support/cards.py`."""
    return await local({}, CARDS)


@pytest.fixture(scope="session")
async def browser(pytestconfig):
    """One browser for all tests: starting it costs more than most of them do."""
    launch = launch_firefox if pytestconfig.getoption("firefox") else launch_chromium
    async with async_playwright() as playwright:
        yield await launch(playwright)


@pytest.fixture
async def open_page(browser):
    """`await open_page(url, player)` opens a private window. Errors in the page fail the test."""
    errors = []

    def note_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    async def open_one(url, player=None, viewport=WIDE, hurried=False, **options):
        options.setdefault("reduced_motion", "reduce")
        context = await browser.new_context(viewport=viewport, **options)
        if not hurried:
            await context.add_init_script(UNHURRIED)
        if player:
            # Once only, so that the test can sign out. `storage_state` would cost a page load.
            await context.add_init_script(SIGN_IN % json.dumps(player.as_json()))
        page = await context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", note_violation)
        await page.goto(url)
        return page

    yield open_one
    for context in browser.contexts:
        await context.close()
    assert not errors
