"""How the page calls a player to the table: a QR code, a chime, a notification."""

import json

import pytest
import zxingcpp
from playwright.async_api import expect

from tavola.server import addresses
from tests.support.local import eventually
from tests.support.push import PushService
from tests.support.tab import open_tab
from tests.web.pages import PILE, ROOT, choose, shows, take, visit

GREY_PIXELS = """async (image) => {
  await image.decode();
  const { width, height } = image;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(image, 0, 0, width, height);
  const greens = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
  return [height, width, [...greens]];
}"""
# The real one would go to the browser's maker.
SUBSCRIBE = "PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) })"
SHOWN = """(async () => {
  const [registration] = await navigator.serviceWorker.getRegistrations();
  return (await registration.getNotifications()).map(({ tag, title, body }) => [tag, title, body]);
})()"""


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ({"lan": True}, "http://192.168.7.9:{port}"),
        ({"public_url": "https://den.example/games"}, "https://den.example/games"),
    ],
)
async def test_an_invitations_qr_code_decodes_to_its_link(
    local, open_page, monkeypatch, settings, address
):
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.168.7.9")
    server = await local(settings, PILE)
    table = await server.table("pile", [await server.player(), None])
    page = await open_page(f"{server.url}{server.services.settings.root}/t/{table}")
    height, width, pixels = await page.locator("img.qr").evaluate(GREY_PIXELS)
    code = zxingcpp.read_barcode(memoryview(bytes(pixels)).cast("B", (height, width)))
    assert code.text == f"{address.format(port=server.port)}/t/{table}"
    await expect(page.get_by_label("Invitation link")).to_have_value(code.text)


async def test_the_chime_sounds_once_when_ones_move_comes_after_a_wait(server, ada, bob, open_page):
    table = await server.table("pile", [ada, bob], options={"stones": 20})
    rival, page = await server.connect(table, ada), await visit(open_page, server, table, bob)
    own = await server.connect(table, bob)
    await page.evaluate("""() => {
      const { start } = OscillatorNode.prototype, now = performance.now.bind(performance);
      Object.assign(window, { notes: [], skipped: 0 });
      performance.now = () => now() + skipped;
      OscillatorNode.prototype.start = function (at) { notes.push(this); start.call(this, at); };
    }""")

    async def notes_after(wait_ms):
        await page.evaluate("ms => { notes = []; skipped += ms; }", wait_ms)
        await rival.act(take(1))
        await shows(page, seq=(await own.act(take(1)))["seq"])
        return await page.evaluate("notes.map((n) => [n.frequency.value, n.context.state])")

    assert await notes_after(9000) == []
    await choose(page, "Turn sound on")
    assert await notes_after(9000) == [[660, "running"], [880, "running"]]
    assert await notes_after(-60_000) == []


async def test_a_notification_leads_to_the_tables_tab_whatever_its_query(open_page, site):
    """No test can click a real notification, so the worker runs in a page, among made-up tabs."""
    source = (ROOT / "src/tavola/web/shell/service-worker.js").read_text()
    page = await open_page(site)
    script = """(source) => new Promise((shown) => {
      const urls = ["/t/other", "/t/ours/replay", "/t/ours?lang=de"];
      const tabs = urls.map((url) => ({ url: origin + url, focus: () => shown(url) }));
      const click = { notification: { tag: "ours", close() {} }, waitUntil() {} };
      new Function("self", source)({
        clients: { matchAll: async () => tabs, openWindow: () => shown("a new tab") },
        addEventListener: (type, hear) => type === "notificationclick" && hear(click),
      });
    })"""
    assert await page.evaluate(script, source) == "/t/ours?lang=de"


@pytest.fixture
async def service():
    async with PushService() as service:
        yield service


@pytest.fixture
async def tab(tmp_path):
    async with open_tab(tmp_path / "profile") as tab:
        await tab.send("Browser.grantPermissions", permissions=["notifications"])
        yield tab


async def test_a_sleeping_phone_shows_a_push_and_catches_up_when_it_wakes(local, service, tab):
    server = await local(service.settings | {"public_url": "https://den.example/games"}, PILE)
    ada, bob = await server.player("Ada"), await server.player("Bob")
    table = await server.table("pile", [ada, bob], clock={"move_s": 600}, options={"stones": 20})
    rival, notification = await server.connect(table, ada), [table, "Pile", "It is your move."]
    sign_in = f"localStorage['tavola.player/games'] = {json.dumps(bob.as_json())}"
    for domain in ("Page", "ServiceWorker"):
        await tab.send(f"{domain}.enable")
    await tab.send("BackgroundService.startObserving", service="notifications")
    await tab.send("BackgroundService.setRecording", service="notifications", shouldRecord=True)
    for script in (SUBSCRIBE % json.dumps(service.subscription), sign_in):
        await tab.send("Page.addScriptToEvaluateOnNewDocument", source=script)
    await tab.send("Page.navigate", url=f"{server.url}/games/t/{table}")
    await tab.shows("#prompt", "Waiting for Ada")
    assert (await tab.send("Page.getInstallabilityErrors"))["installabilityErrors"] == []
    await tab.press("Table")
    await tab.press("Notify me of my turn")
    await tab.shows("#toasts", "This device will tell you")
    workers = (each for event in tab.events for each in event.get("registrations", ()))
    worker = next(w["registrationId"] for w in workers if w["scopeURL"].startswith(server.url))

    def is_gone(update):
        return not update["table"]["seats"][1]["connected"]

    async def hide():
        await tab.send("Target.createTarget", url="about:blank")
        await tab.until("document.hidden")

    async def was_displayed():
        await tab.evaluate("0")
        events = (event.get("backgroundServiceEvent", {}) for event in tab.events)
        return any(event.get("eventName") == "Notification displayed" for event in events)

    async def notifies(expected):
        """Chromium can lose a notification that is asked for while it is being shown."""
        await eventually(was_displayed)
        tab.events.clear()
        await tab.until(SHOWN, [expected])

    async def look_again():
        await tab.send("Page.bringToFront")
        await tab.shows("#prompt", "Your move")
        await tab.until(SHOWN, [])

    await server.advance(5)  # No push is sent in a game's first seconds.
    await hide()
    await tab.send("Page.setWebLifecycleState", state="frozen")
    await rival.next("table", is_gone)
    await rival.act(take(1))
    push = {"data": json.dumps(await service.next(server)), "origin": server.url}
    await tab.send("ServiceWorker.deliverPushMessage", registrationId=worker, **push)
    server.time.leap(291)
    await tab.send("Page.setWebLifecycleState", state="active")
    await notifies(notification)
    await look_again()
    await tab.shows("#log", "Ada took 1 stone.")
    await tab.shows(".clock.running", "5:0")

    # A computer's hidden tab stays connected, and tells of the turn itself.
    await tab.press("Take 1")
    await tab.shows("#prompt", "Waiting for Ada")
    await hide()
    await rival.act(take(1))
    await notifies(notification)
    assert service.requests.empty()
    await look_again()

    # A phone's hangs up, since it may be stopped without warning.
    await tab.send("Emulation.setTouchEmulationEnabled", enabled=True)
    await hide()
    await rival.next("table", is_gone)

    await tab.send("Emulation.setTouchEmulationEnabled", enabled=False)
    waiting = await server.table("pile", [None, bob])
    await tab.send("Page.navigate", url=f"{server.url}/games/t/{waiting}")
    await tab.shows("#prompt", "The game starts when")
    await server.post(f"/api/tables/{waiting}/seats", None, ada)
    await notifies([waiting, "Pile", "Your game has started."])
