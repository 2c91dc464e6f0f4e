"""Files outside the package that must keep in step with it."""

import re
from pathlib import Path

from voxarena.settings import ENVIRONMENT_ONLY, KNOWN
from voxarena.store.env_file import read_env_file

ROOT = Path(__file__).parents[2]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_env_example_lists_every_setting_with_its_default():
    listed = dict(re.findall(r"^# ([A-Z_]+)=(.*)$", text_of(".env.example"), re.MULTILINE))
    assert listed == {k: s.default or "" for k, s in KNOWN.items() if k not in ENVIRONMENT_ONLY}


def test_a_copy_of_env_example_sets_nothing():
    assert read_env_file(ROOT / ".env.example") == {}


def test_the_manual_lists_every_setting():
    assert [key for key in KNOWN if f"`{key}`" not in text_of("docs/settings.md")] == []


def test_every_setting_that_the_code_reads_is_known():
    asked = re.compile(r'(?:settings\.(?:get|require)\(|_setting=)["\']([A-Z_]+)')
    sources = (text_of(path) for path in (ROOT / "backend").rglob("*.py"))
    read = {key for source in sources for key in asked.findall(source)}
    assert "OPENAI_API_KEY" in read and read <= KNOWN.keys()


def test_the_lock_file_names_only_the_public_index():
    lock = text_of("uv.lock")
    [index] = set(re.findall(r'registry = "([^"]+)"', lock))
    assert re.fullmatch(r"https://[a-z]+\.org/simple", index)
    [files] = set(re.findall(r'url = "(\w+://[^/]+)', lock))
    assert re.fullmatch(r"https://[a-z.]+\.org", files)
