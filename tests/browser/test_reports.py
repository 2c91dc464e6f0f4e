from pathlib import Path

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from tests.support.reported import MARKUP, saying, store_batch, synthetic
from tests.support.seed import store_call
from voxarena.core.workdir import Workdir
from voxarena.reports.digest.report import Report
from voxarena.reports.html.page import report_html
from voxarena.runs.batch_verdict import judge_batch

NOTE_STARTS = """
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () {
  const from = Number(this.dataset.zero) + this.currentTime * 1000;
  return play.call(this).then(() => Object.assign(window, { from, sound: this }));
};
"""
FIRST_SOUND_MS = """async () => {
  const { src, dataset } = document.querySelector("audio");
  const bytes = Uint8Array.from(atob(src.split(",")[1]), (each) => each.charCodeAt(0));
  const decoded = await new OfflineAudioContext(1, 1, 16000).decodeAudioData(bytes.buffer);
  return Number(dataset.zero) + decoded.getChannelData(0).findIndex((x) => Math.abs(x) > 0.05) / 16;
}"""


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a report from disk. It may ask for nothing, and log nothing."""
    requests, messages, path = [], [], tmp_path / "report.html"
    with browser.new_context(offline=True) as context:
        context.on("request", lambda request: requests.append(request.url))
        context.on("console", lambda message: messages.append(message.text))
        context.on("weberror", lambda raised: messages.append(str(raised.error)))
        context.add_init_script(NOTE_STARTS)

        def open_report(manifests, **options):
            workdir = Workdir(tmp_path)
            report = Report(judge_batch(manifests, workdir))
            path.write_bytes(report_html(report, workdir, audio=True, **options))
            page = context.new_page()
            page.goto(path.as_uri())
            return page

        yield open_report
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert messages == []


def hear(page, button, turn):
    button.click()
    expect(page.locator(".call[data-at]")).to_have_count(1)
    expect(button).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("window.from") == pytest.approx(turn.start_ms, abs=2)
    assert page.evaluate("sound.paused")
    assert float(page.locator(".call[data-at]").get_attribute("data-at")) >= turn.end_ms - 50


def test_a_turn_plays_alone_and_markup_stays_text(opened, tmp_path):
    call = saying(tmp_path, store_call(tmp_path, "a"), MARKUP)
    page = opened([call])
    expect(page.locator(".said").first).to_contain_text(MARKUP)
    expect(page.locator(".ruling")).to_contain_text("Judge: fail")
    assert page.locator("img, a[href^=http]").count() == 0
    hear(page, page.get_by_role("button", name="Play turn u2"), call.turns[1])
    assert not page.evaluate("sound.ended")

    samples, rate = soundfile.read(tmp_path / "results/openai/a/stitched.wav")
    first_ms = np.argmax(abs(samples.sum(axis=1)) > 0.05) * 1000 / rate
    assert page.evaluate(FIRST_SOUND_MS) == pytest.approx(first_ms, abs=20)


def test_a_batch_past_its_budget_leads_from_a_failure_to_its_sound(opened, tmp_path):
    batch = store_batch(tmp_path, [store_call(tmp_path, "a")], 3)
    page = opened(batch, budget=50_000)
    page.set_viewport_size({"width": 390, "height": 800})
    page.locator(".finding a").click()
    hear(page, page.locator(".turn:target").get_by_label("Play turn u4"), batch[0].turns[3])
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details[open]").count() == 3


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.suggested_filename, Path(download.value.path()).read_text()


def test_the_panel_asks_before_a_real_voice_is_exported(page, panel):
    synthetic(panel.workdir, store_call(panel.workdir, "made"))
    store_call(panel.workdir, "real")
    export = page.get_by_role("button", name="Export")
    with_audio = page.get_by_role("menuitem", name="HTML report", exact=True)

    page.goto("/runs/made")
    export.click()
    name, text = saved(page, with_audio)
    assert (name, "data:audio" in text) == ("voxarena-report.html", True)

    page.goto("/runs/real")
    for answer, has_audio in [("Leave it out", False), ("Include the audio", True)]:
        export.click()
        with_audio.click()
        button = page.get_by_role("dialog").get_by_role("button", name=answer)
        assert ("data:audio" in saved(page, button)[1]) == has_audio

    page.goto("/runs")
    page.locator("thead").get_by_role("checkbox").check()
    export.click()
    name, text = saved(page, page.get_by_role("menuitem", name="CSV"))
    assert (name, len(text.splitlines())) == ("voxarena-turns.csv", 9)
