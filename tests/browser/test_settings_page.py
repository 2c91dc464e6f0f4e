import pytest
from playwright.sync_api import expect

TOKEN = "a-token-for-this-test"
KEY = "sk-typed-into-the-page-WXYZ"


@pytest.fixture
def panel_env(reference):
    addresses = {name: value for name, value in reference.env.items() if "KEY" not in name}
    return addresses | {"VOXARENA_TOKEN": TOKEN, "OPENAI_TTS_VOICE": "nova"}


def test_signing_in_then_saving_testing_and_removing_a_key(page, expected_errors):
    expected_errors += ["401.*sign-in", "400.*settings"]
    page.goto("/settings")
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That is not the token.")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")

    def save(name, value):
        page.get_by_label(f"Value of {name}").fill(value)
        page.keyboard.press("Enter")

    key = page.get_by_role("group", name="OPENAI_API_KEY")
    save("OPENAI_API_KEY", "two words")
    expect(key.get_by_role("alert")).to_contain_text("holds a space")
    save("OPENAI_API_KEY", KEY)
    expect(key.get_by_text("Saved", exact=True)).to_be_visible()
    key.get_by_role("button", name="Test").click()
    expect(key.get_by_role("status")).to_contain_text("accepted the key")
    assert KEY not in page.content()

    save("OPENAI_MODEL", "refused")
    expect(page.get_by_text("Saved OPENAI_MODEL")).to_be_visible()
    key.get_by_role("button", name="Test").click()
    expect(key.get_by_role("status")).to_contain_text("OPENAI_API_KEY")

    key.get_by_role("button", name="Remove the saved value").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(key.get_by_role("button", name="Test")).to_be_disabled()

    voice = page.get_by_role("group", name="OPENAI_TTS_VOICE")
    expect(voice.get_by_text("Environment")).to_be_visible()
    expect(voice.get_by_role("textbox")).to_be_disabled()
