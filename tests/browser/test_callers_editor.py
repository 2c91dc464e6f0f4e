from playwright.sync_api import expect

from voxarena.catalog.scripts import load_script


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def save(page):
    with page.expect_response(lambda sent: sent.request.method == "PUT") as saved:
        button(page, "Save").click()
    assert saved.value.ok


def test_personas_and_scenarios_are_written_and_launched_as_a_batch(page, panel):
    page.goto("/scripts")
    button(page, "New script").first.click()
    page.get_by_label("Name").fill("crowd")
    page.get_by_role("radio", name="Simulated caller").click()
    button(page, "Create").click()

    button(page, "Add a persona").click()
    persona = page.get_by_role("listitem", name="persona persona 2")
    expect(persona.get_by_text("'prompt' is missing")).to_be_visible()
    persona.get_by_label("Who they are").fill("You are a nurse in a hurry.")
    persona.get_by_label("Pace").fill("1.2")
    scenario = page.get_by_role("listitem", name="scenario hours")
    scenario.get_by_role("button", expanded=False).click()
    scenario.get_by_label("At most (turns)").fill("3")
    page.get_by_label("Listens with").select_option("deepgram")
    page.get_by_label("Listens with").select_option("whisper")
    expect(page.get_by_text("2 calls to an agent")).to_be_visible()
    save(page)

    path = panel.workdir / "script/crowd.yaml"
    script = load_script(path)
    assert [(each.name, each.pace) for each in script.personas] == [
        ("regular", 1),
        ("persona 2", 1.2),
    ]
    assert script.scenarios[0].max_turns == 3
    assert "simulator" not in path.read_text()

    page.goto("/launch?script=script/crowd.yaml")
    expect(page.get_by_text("regular / hours, persona 2 / hours")).to_be_visible()
    expect(button(page, "Start 2 calls")).to_be_visible()

    (panel.workdir / "script/menu.yaml").write_text("- {id: a, text: Hello.}\n- {id: b, keys: '1'}")
    page.goto("/scripts/menu.yaml?turn=2")
    page.get_by_label("The caller presses").fill("42#")
    page.get_by_label("Hanging up").select_option("true")
    button(page, "Make it a branch").click()
    page.get_by_label("If it said one of: add").fill("press")
    page.get_by_label("Then go to").select_option("end")
    save(page)
    turn = load_script(panel.workdir / "script/menu.yaml").turns[1]
    assert (turn.keys, turn.when.said, turn.goto) == ("42#", ["press"], "end")
    assert (turn.expect.hangs_up, turn.expect.calls) == (True, None)
