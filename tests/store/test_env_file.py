import pytest

from voxarena.core.errors import FileError
from voxarena.core.limits import MAX_FILE_BYTES
from voxarena.runs.workspace import open_workspace
from voxarena.store.env_file import read_env_file

CLEAN = "OPENAI_API_KEY=sk-secret\nPORT=9000\n"


def read(home, content):
    (home / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_env_file(home / ".env")


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.lower(),
        f"# clé\n{CLEAN}".encode("cp1252"),
        f"another program's line\n{CLEAN}",
        "export OPENAI_API_KEY=\"sk-secret\"\n\n  export PORT = '9000'  # mine",
        "PORT=1\nOPENAI_API_KEY=sk-secret \t\nPORT=${NO_SUCH_NAME:-9000}",
    ],
)
def test_as_people_save_it(home, content):
    assert read(home, content) == {"OPENAI_API_KEY": "sk-secret", "PORT": "9000"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("PORT=1\n\nOPENAI_API_KEY: sk-secret", ":3: write OPENAI_API_KEY=VALUE"),
        ("OPENAI_API_KEY:sk-secret", ":1: write OPENAI_API_KEY=VALUE"),
        ("set OPENAI_API_KEY=sk-secret", ":1: write OPENAI_API_KEY=VALUE"),
        ('$env:OPENAI_API_KEY="sk-secret"', ":1: write OPENAI_API_KEY=VALUE"),
        ('OPENAI_API_KEY="sk-secret', "close any quotation marks"),
        ('NOTE="open\nOPENAI_API_KEY=sk-secret"', "left open, and takes in OPENAI_API_KEY"),
        ("OPENAI_API_KEY=“sk-secret”", "typographic"),
        ("BASE_DIR=café".encode("cp1252"), "Save the file as UTF-8"),
        (b"PORT=1\n" + "OPENAI_API_KEY=sk-secret".encode("utf-16-le"), ":2: mixes encodings"),
        pytest.param(b"#" * (MAX_FILE_BYTES + 1), "larger than", id="huge"),
    ],
)
def test_what_is_unclear_names_the_cause_and_no_secret(home, content, cause):
    with pytest.raises(FileError, match=cause) as raised:
        read(home, content)
    assert "sk-secret" not in str(raised.value)


def test_a_comment_is_not_the_value_of_an_empty_key(home):
    assert read(home, "OPENAI_MODEL=  # fill me in") == {"OPENAI_MODEL": ""}


def test_a_virtual_environment_named_env_is_passed_over(home):
    (home / ".env").mkdir()
    assert read_env_file(home / ".env") == {}


def test_the_secret_key_is_not_taken_from_the_workdir(home, capsys):
    (home / ".env").write_text("VOXARENA_SECRET_KEY=beside-the-secrets")
    assert open_workspace(home).settings.get("VOXARENA_SECRET_KEY") is None
    assert "read only from the environment" in capsys.readouterr().err
