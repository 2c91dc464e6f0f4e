from playwright.sync_api import expect

from voxarena.catalog.scripts import load_script
from voxarena.catalog.selection import select_job
from voxarena.core.script import Behavior, Evaluation
from voxarena.core.workdir import Workdir


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def add_turn(page, turn_id, behaviour):
    button(page, "Add a turn").click()
    # The form of the turn before stays open until the URL has changed.
    expect(page.get_by_label("Id", exact=True)).to_have_value(turn_id)
    page.get_by_label("Behaviour").select_option(label=behaviour)


def add_evaluation(scope, name, prompt):
    button(scope, "Add an evaluation").click()
    scope.get_by_label("Evaluation", exact=True).fill(name)
    scope.get_by_label("Passes if").fill(prompt)


def save(page):
    button(page, "Save").click()
    expect(page.get_by_text("Unsaved")).to_be_hidden()


def test_behaviours_the_end_state_and_evaluations_are_written_without_yaml(page, panel):
    path = panel.workdir / "script/mine.yaml"
    path.write_text("- id: t1  # kept\n  text: A table for six, please.\n")
    page.goto("/scripts/mine.yaml?turn=1")
    page.get_by_label("Behaviour").select_option(label="Pauses mid-sentence")
    page.get_by_label("After the words").fill("for two")
    expect(page.get_by_role("list", name="Problems")).to_contain_text("does not have 'for two'")
    page.get_by_label("After the words").fill("table for")
    evaluations = page.get_by_role("region", name="Evaluations")
    add_evaluation(evaluations.first, "Patient", "It does not hurry the caller.")
    add_turn(page, "t2", "Backchannel")
    page.get_by_label("Into the agent's speech (ms)").fill("1500")
    with page.expect_response("**/api/clips/preview") as hum:
        button(page, "Hear turn t2").click()
    assert hum.value.ok
    add_turn(page, "t3", "Stays silent")
    page.get_by_label("Silent for (ms)").fill("5000")
    page.get_by_label("In the silence, the agent").select_option(label="Must speak")

    button(page, "Add to the end state").click()
    page.get_by_label("Value of field_1").fill("482")
    expect(page.get_by_role("region", name="End state")).to_contain_text("has no 'field_1'")
    page.get_by_label("Name of field_1").fill("last_confirmation")
    add_evaluation(evaluations.last, "Polite", "It is never rude.")
    save(page)

    script = load_script(path)
    assert [turn.behavior for turn in script.turns] == [
        Behavior(type="pause", after="table for"),
        Behavior(type="backchannel", delay_ms=1500),
        Behavior(type="silent", duration_ms=5000),
    ]
    assert (script.turns[2].expect.speaks, script.turns[2].expect.calls) == (True, None)
    assert [each.name for each in script.turns[0].evaluations] == ["Patient"]
    assert script.evaluations == [Evaluation(name="Polite", prompt="It is never rude.")]
    assert script.expect_state == {"last_confirmation": 482}
    assert "# kept" in path.read_text()


def test_a_templates_own_turns_take_them_too(page, panel):
    page.goto("/templates/dryrun.yaml?tab=turns&turn=2")
    page.get_by_label("Behaviour").select_option(label="Coughs")
    expect(page.get_by_text("The turn lost its text and expect")).to_be_visible()
    add_evaluation(page, "Brief", "Each reply is one sentence.")
    save(page)
    script = select_job(Workdir(panel.workdir), "dryrun", None, "dryrun").script
    assert (script.turns[1].behavior.type, script.evaluations[0].name) == ("cough", "Brief")
