"""From an event in a call to its being on the Live screen. Run it on a quiet machine.

Events are stamped on the call's own clock. The first frame of audio leaves 20 ms after that clock
starts, and the rest follow every 20 ms, so a relay in front of the agent can tell when it started.
An event counts as on screen once the frame that holds its row in the log has been painted.
"""

import json
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

import numpy as np
from playwright.sync_api import Page, sync_playwright
from targets import Targets
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.connection import Connection
from websockets.sync.server import ServerConnection, serve

from voxarena.call.microphone import FRAME_MS

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.chromium import FLAGS, find_chromium
from tests.support.command import WORD, write_script
from tests.support.panel import KEYS, PLANS, Panel
from tests.support.reference import running_reference

TURNS = 15
# A timer set in an animation frame fires after that frame's paint.
WHEN_SHOWN = """window.shown = {};
new MutationObserver((changes) => {
  const rows = changes.flatMap((change) => [...change.addedNodes]);
  const numbers = rows.flatMap((row) => row.dataset?.seq ?? []);
  const stamp = () => numbers.forEach((seq) => (window.shown[seq] ??= Date.now()));
  if (numbers.length) requestAnimationFrame(() => setTimeout(stamp));
}).observe(document, { childList: true, subtree: true });"""


@contextmanager
def relay_to(url: str, frames_ms: list[float]) -> Iterator[str]:
    """Notes when each frame of the caller's audio passes."""

    def forward(source: Connection, sink: Connection) -> None:
        with suppress(ConnectionClosed):
            for message in source:
                if "input_audio_buffer.append" in str(message[:60]):
                    frames_ms.append(time.time() * 1000)
                sink.send(message)

    def handle(caller: ServerConnection) -> None:
        assert caller.request
        headers = {"Authorization": caller.request.headers["Authorization"]}
        address = urljoin(url, caller.request.path)
        with connect(address, additional_headers=headers, compression=None, proxy=None) as agent:
            threading.Thread(target=forward, args=(agent, caller), daemon=True).start()
            forward(caller, agent)

    with serve(handle, "127.0.0.1", 0, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/v1/realtime"


def watch_a_call(panel: Panel, page: Page) -> dict[str, float]:
    """When each event was shown, by its number."""
    folder = panel.workdir / "script"
    folder.mkdir(exist_ok=True)
    shutil.copy(WORD, folder)
    write_script(folder, TURNS, audio=WORD.name)
    page.add_init_script(WHEN_SHOWN)
    page.goto(f"{panel.url}/launch?agent=&script=script/calls.json")
    page.get_by_role("button", name="Add an agent").click()
    page.get_by_role("menuitem", name="OpenAI Realtime").click()
    page.get_by_label("Model").fill("tools")
    page.get_by_role("button", name="Start the call").click()
    # A wait on a selector would search the page on every frame.
    page.wait_for_function(
        "() => document.querySelector('a[href$=\"play=1\"]')", polling=1000, timeout=300_000
    )
    return page.evaluate("window.shown")


def main() -> None:
    frames_ms: list[float] = []
    with (
        TemporaryDirectory() as name,
        running_reference(PLANS) as reference,
        relay_to(reference.env["OPENAI_REALTIME_URL"], frames_ms) as url,
        Panel(Path(name), KEYS | {"OPENAI_REALTIME_URL": url}) as panel,
        sync_playwright() as playwright,
    ):
        chromium = find_chromium(playwright) or sys.exit("Chromium is not on PATH.")
        with playwright.chromium.launch(executable_path=chromium, args=FLAGS) as browser:
            shown = watch_a_call(panel, browser.new_page(viewport={"width": 1360, "height": 900}))
        [log] = panel.workdir.glob("results/*/*/events.jsonl")
        events = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]

    assert sum(event["type"] == "turn_ended" for event in events) == TURNS
    # No frame leaves early, so the one that was least late gives the clock's start.
    start_ms = min(at_ms - FRAME_MS * number for number, at_ms in enumerate(frames_ms, 1))
    delays = [shown[str(seq)] - start_ms - event["t_ms"] for seq, event in enumerate(events, 1)]
    assert min(delays) > 0, "An event was shown before it happened: the clocks are not aligned."
    print(f"     {len(delays)} events: median {np.median(delays):.0f} ms")
    targets = Targets()
    targets.at_most("An event on screen, p95", float(np.percentile(delays, 95)), 250, "ms")
    targets.at_most("An event on screen, the slowest", max(delays), 250, "ms")
    targets.exit()


if __name__ == "__main__":
    main()
