import json
import re
import shutil

from playwright.sync_api import expect

from tests.support import command
from tests.support.panel import MARKUP


def write_script(panel, turns):
    folder = panel.workdir / "script"
    folder.mkdir(exist_ok=True)
    shutil.copy(command.WORD, folder)
    command.write_script(folder, turns, audio=command.WORD.name)
    return "script/calls.json"


def launch(panel, model, turns):
    body = {
        "agents": [{"provider": "openai", "model": model}],
        "script": write_script(panel, turns),
    }
    [run_id] = panel.api.post("/api/launches", json=body).raise_for_status().json()["run_ids"]
    return run_id


def events_of(panel):
    [log] = panel.workdir.glob("results/*/*/events.jsonl")
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]]


def turns_ended(panel):
    return sum(event["type"] == "turn_ended" for event in events_of(panel))


def test_a_turn_is_heard_during_the_call_and_kept_when_it_is_cancelled(page, panel):
    page.goto(f"/live?runs={launch(panel, 'tools', turns=100)}")
    stages = page.get_by_role("list", name="Stages")
    expect(page.get_by_role("list", name="Transcript")).to_contain_text('get_hours(day: "monday")')
    page.wait_for_function(
        "() => document.querySelector('[aria-label=Stages] [aria-current=true]')"
    )
    page.get_by_role("button", name="Hear turn t0").click()
    page.wait_for_function("() => document.querySelector('audio')?.played.length")
    expect(page.get_by_role("button", name="Hear turn t0")).to_be_visible()

    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("link", name="Listen to the finished turns")).to_be_visible()
    expect(page.get_by_text("Cancelled", exact=True)).to_be_visible()
    expect(stages.locator("[aria-current=true]")).to_have_count(0)
    [manifest] = command.manifests_in(panel.workdir)
    assert manifest["status"] == "cancelled"
    assert manifest["turns"][0]["status"] == "answered"
    assert manifest["turns"][-1]["status"] == "not_measured"


def test_a_broken_socket_resumes_with_nothing_lost_or_repeated(page, panel):
    sockets, line = [], {"down": False}

    def route(socket):
        if line["down"]:
            socket.close()
        else:
            sockets.append(socket)
            socket.connect_to_server()

    page.route_web_socket(re.compile("/live"), route)
    page.goto(f"/live?runs={launch(panel, 'any', turns=100)}")
    transcript = page.get_by_role("list", name="Transcript")
    expect(transcript).to_contain_text("Certainly.")

    line["down"] = True
    sockets[0].close()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    missed = turns_ended(panel) + 1
    command.wait_until(lambda: turns_ended(panel) >= missed)
    line["down"] = False
    expect(page.get_by_text("Reconnecting")).to_have_count(0)
    expect(page.get_by_role("button", name=f"Hear turn t{missed}", exact=True)).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("link", name="Listen to the finished turns")).to_be_visible()

    events = events_of(panel)
    assert int(sockets[1].url.split("after=")[1]) > 0
    rows = page.get_by_role("list", name="Log").get_by_role("listitem")
    assert rows.evaluate_all("rows => rows.map((row) => +row.dataset.seq)") == [
        *range(1, len(events) + 1)
    ]
    said = "".join(event["text"] for event in events if event["type"] == "agent_transcript")
    assert transcript.inner_text().count("Certainly.") == said.count("Certainly.")


def test_a_call_from_the_command_line_appears_and_its_markup_stays_text(page, panel):
    page.goto("/live")
    expect(page.get_by_text("No call is in progress")).to_be_visible()
    flags = ["--provider", "openai", "--model", "markup", "--script", write_script(panel, 100)]
    with command.start(panel.workdir, "run", "--quiet", *flags, env=panel.env) as process:
        try:
            transcript = page.get_by_role("list", name="Transcript")
            expect(transcript.get_by_text(MARKUP, exact=True).first).to_be_visible()
            expect(page.get_by_role("button", name="Hear turn t0")).to_be_visible()
            expect(page.get_by_text("Stop it where it was started")).to_be_visible()
            expect(page.get_by_role("button", name="Cancel")).to_have_count(0)
            assert page.locator("main img, main b").count() == 0
        finally:
            process.terminate()
            command.finish(process)
    expect(page.get_by_role("link", name="Listen to the finished turns")).to_be_visible()
