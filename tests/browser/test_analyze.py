import re

from playwright.sync_api import expect

from tests.support.recordings import save, support_call


def test_from_an_upload_to_its_run_to_a_script(page, panel, tmp_path):
    page.goto("/analyze")
    page.get_by_role("radio", name="Right").click()
    page.get_by_label("Transcribe").click()
    expect(page.get_by_label("Transcribe")).not_to_be_checked()
    chooser = page.get_by_label("Drop recordings here")
    chooser.set_input_files(save(tmp_path / "mono.wav", support_call().sum(axis=1)))
    expect(page.get_by_role("alert")).to_contain_text("It is mono, so it cannot be timed")

    chooser.set_input_files(save(tmp_path / "refund.m4a", support_call()[:, ::-1]))
    expect(page.get_by_role("heading", name="refund.m4a")).to_be_visible()
    expect(page.get_by_role("article", name="Turn t01")).to_contain_text(
        re.compile(r"replied in (6[89]|7[01])\d ms")
    )
    expect(page.get_by_role("button", name="Rerun")).to_have_count(0)

    page.get_by_role("button", name="Make a script").click()
    expect(page.get_by_role("dialog")).to_contain_text("a real caller's voice")
    expect(page.get_by_role("button", name="Leave the audio out")).to_be_disabled()
    page.get_by_label("To", exact=True).select_option(label="t03")
    page.get_by_role("button", name="Keep the audio").click()
    expect(page).to_have_url(re.compile("/scripts/refund/utterances.yaml$"))
    clips = sorted(path.name for path in panel.workdir.glob("script/refund/audio/*"))
    assert clips == ["t01.wav", "t02.wav", "t03.wav"]
