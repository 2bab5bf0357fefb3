"""Real browsers for tests."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import pytest
from playwright.async_api import Browser, Page, Playwright

T = TypeVar("T")

WIDE = {"width": 1280, "height": 800}
NARROW = {"width": 390, "height": 844}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
]
QUIET_FIREFOX: dict[str, str | float | bool] = {
    "network.dns.disabled": True,  # The tests' servers are reached by number.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "app.normandy.enabled": False,
}
WHOLE = "chromium", "chromium-browser", "google-chrome"
SIGN_IN = """
if (location.protocol.startsWith("http") && !localStorage.length) {
  localStorage.setItem("tavola.player", %s);
  localStorage.setItem("test.signed-in", "once");
}
"""
# Each click seems to come a second later than the last, as a person's would.
UNHURRIED = """{
  let clicks = 0;
  addEventListener("click", (click) => {
    Object.defineProperty(click, "timeStamp", { value: click.timeStamp + 1000 * ++clicks });
  }, true);
}"""


def require(found: T | None, what: str) -> T:
    """Skip where a program is missing; in CI, which installs them all, fail."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")
    return found


def chromium_path() -> str:
    # The shell is Chromium without its windows, and takes a third of the CPU.
    first = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (first, *WHOLE)
    return require(next(filter(None, map(shutil.which, names)), None), "Chromium")


async def launch_chromium(playwright: Playwright) -> Browser:
    return await playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)


async def launch_firefox(playwright: Playwright) -> Browser:
    """The system's own Firefox, which this channel drives by WebDriver BiDi."""
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return await playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=require(next(filter(None, map(shutil.which, names)), None), "Firefox"),
        firefox_user_prefs=QUIET_FIREFOX | {"ui.prefersReducedMotion": 1},
    )


@asynccontextmanager
async def unpainted(page: Page) -> AsyncIterator[None]:
    """The page's code runs as ever, but Chromium lays nothing out, which is most of its work."""
    await page.evaluate("document.body.style.display = 'none'")
    yield
    await page.evaluate("document.body.style.display = ''")
