import csv
import io
import re
import shutil
from base64 import b64decode
from html.parser import HTMLParser

import pytest
import soundfile
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from tests.support.api import api_in
from tests.support.command import voxarena as process
from tests.support.command import write_script
from tests.support.listening import amend
from tests.support.manifests import make_manifest
from tests.support.reference import nothing_listening
from tests.support.reported import MARKUP, saying, store_batch, synthetic, with_spec
from tests.support.seed import store_call
from voxarena.cli.app import app
from voxarena.core.bundled import bundled
from voxarena.core.errors import UsageError
from voxarena.core.limits import MAX_STEP_SUMMARY_BYTES
from voxarena.core.manifest import CheckResult
from voxarena.core.spec import Imported
from voxarena.core.workdir import Workdir
from voxarena.reports.digest.report import Report
from voxarena.reports.html.charts import by_turn
from voxarena.reports.html.page import report_html
from voxarena.reports.spreadsheet import as_text, turns_csv
from voxarena.reports.summary import summary_markdown
from voxarena.runs.batch_verdict import Criteria, judge_batch
from voxarena.runs.clips import load_clip

FILES = ["--html", "r.html", "--markdown", "r.md", "--csv", "r.csv"]
NOWHERE = Workdir(bundled("script") / "no-such-workdir")


@pytest.fixture(scope="module")
def placed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("placed")
    quick = store_call(folder, "quick", agent="quick", delay_ms=500)
    slow = store_call(folder, "slow", agent="slow", delay_ms=900)
    return folder, [synthetic(folder, quick), synthetic(folder, slow)]


@pytest.fixture
def calls(placed, tmp_path, monkeypatch):
    """A quick call and a slow one, in the current folder. Each fails its last turn."""
    folder, manifests = placed
    shutil.copytree(folder / "results/openai", tmp_path / "results/openai")
    monkeypatch.chdir(tmp_path)
    return [amend(tmp_path, each) for each in manifests]


def voxarena(*arguments):
    return CliRunner().invoke(app, arguments)


def report_of(manifests, workdir=NOWHERE, **criteria):
    return Report(judge_batch(manifests, workdir, Criteria(**criteria)))


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attrs for tag, attrs in self.tags if tag == name]

    @property
    def is_green(self):
        return any("good" in (attrs.get("class") or "").split() for _, attrs in self.tags)


@pytest.mark.parametrize(
    ("gate", "code", "outcome"),
    [
        ([], 0, "Completed, no gates set"),
        (["--max-avg-ttfa-ms", "2000"], 0, "✅ Passed"),
        (["--min-pass-rate", "1"], 1, "❌ A gate failed"),
    ],
)
def test_every_file_gives_the_commands_outcome(calls, tmp_path, monkeypatch, gate, code, outcome):
    (tmp_path / "step.md").write_text("Earlier")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step.md")
    assert voxarena("rescore", "quick", *FILES, *gate).exit_code == code
    markdown = (tmp_path / "r.md").read_text()
    assert markdown.startswith(f"## {outcome}: quick")
    assert "expected: `book(party_size=2)`\n  - called: `book(party_size=4)`" in markdown
    assert (tmp_path / "step.md").read_text() == "Earlier\n" + markdown
    assert f"<title>{outcome.lstrip('✅❌ ')}: quick" in (tmp_path / "r.html").read_text()
    rows = rows_of((tmp_path / "r.csv").read_bytes())
    assert [row["outcome"] for row in rows] == ["passed", "passed", "passed", "failed"]
    assert float(rows[0]["time_to_first_audio_ms"]) == calls[0].turns[0].time_to_first_audio_ms
    assert rows[0]["cost_usd"] == ""


def test_a_call_that_is_never_answered_is_reported_and_is_not_green(tmp_path):

    flags = ["--provider", "openai", "--max-hallucinations", "0", *write_script(tmp_path)]
    with nothing_listening() as env:
        done = process(tmp_path, "run", *flags, *FILES, env=env | {"OPENAI_API_KEY": "a-test-key"})
    assert done.returncode == 3, done.stderr
    assert done.stderr.index("unless --no-audio") < done.stderr.index("Error:")
    markdown = (tmp_path / "r.md").read_text()
    assert markdown.startswith("## ⚠️ Not measured")
    assert "✅" not in markdown
    assert not Page((tmp_path / "r.html").read_bytes()).is_green
    [row] = rows_of((tmp_path / "r.csv").read_bytes())
    assert (row["outcome"], row["evaluation_passed"]) == ("not_measured", "")


def test_a_judge_that_failed_is_not_a_pass():
    manifest = make_manifest(ttfas=[500])
    row = CheckResult(name="judge", status="error", reason="The key was refused.")
    turn = manifest.turns[0].model_copy(update={"checks": [row]})
    report = report_of([manifest.model_copy(update={"turns": [turn]})])
    assert "Not measured" in summary_markdown(report).splitlines()[0]
    assert "judge could not be checked. The key was refused." in summary_markdown(report)
    assert rows_of(turns_csv(report.manifests))[0]["outcome"] == "error"


def test_untrustworthy_timings_are_marked_and_not_charted():
    report = report_of([make_manifest(timings_trustworthy=False)])
    assert "| First audio, mean | ⚠️ 600 ms (untrustworthy) |" in summary_markdown(report)
    assert not Page(report_html(report, NOWHERE, audio=True)).all("circle")


def test_a_batch_shows_its_own_intervals_and_verdicts(calls, tmp_path):
    batch = store_batch(tmp_path, calls, 3)
    assert voxarena("report", "b1", *FILES).exit_code == 0
    change = judge_batch(batch, NOWHERE).comparisons[0].differences[0]
    interval = f"{change.low:+,.0f} ms to {change.high:+,.0f} ms"
    assert f"| +400 ms ({interval}) | ❌ Worse |" in (tmp_path / "r.md").read_text()
    page = Page((tmp_path / "r.html").read_bytes())
    assert interval in page.text
    assert (len(page.all("audio")), len(page.all("circle"))) == (6, 24)
    assert len(rows_of((tmp_path / "r.csv").read_bytes())) == 24


def test_part_of_a_batch_says_so(calls, tmp_path):
    store_batch(tmp_path, calls, 3)
    markdown = voxarena("report", "b1-0-1", "b1-0-1").stdout
    assert "holds 1 of its batch's 6 calls" in markdown
    assert "| Calls measured | 1 of 1 |" in markdown


def test_a_stored_batch_is_held_against_the_pinned_baseline(calls, tmp_path):
    store_batch(tmp_path, calls[:1], 3, "before")
    store_batch(tmp_path, calls[1:], 3, "after")
    assert api_in(tmp_path).put("/api/baselines/before").status_code == 204
    markdown = voxarena("report", "after").stdout
    assert markdown.startswith("## ❌ A gate failed")
    assert "### slow against the baseline" in markdown


def test_a_batch_past_the_budget_keeps_its_failures_audio(calls, tmp_path):
    workdir, budget = Workdir(tmp_path), 170_000
    batch = store_batch(tmp_path, calls, 4)
    page = Page(report_html(report_of(batch, workdir), workdir, audio=True, budget=budget))
    sounds = [b64decode(each["src"].partition(",")[2]) for each in page.all("audio")]
    assert budget * 0.8 < sum(map(len, sounds)) <= budget
    labels = [each["aria-label"] for each in page.all("button")]
    assert (labels.count("Play turn u4"), labels.count("Play turn u1")) == (8, 0)
    assert "There was room for only some" in page.text
    samples, rate = soundfile.read(io.BytesIO(sounds[0]))
    span = page.all("audio")[0]
    wanted_ms = float(span["data-to"]) - float(span["data-from"])
    assert 0 <= len(samples) * 1000 / rate - wanted_ms < 200
    assert abs(samples).max() > 0.05


@pytest.mark.parametrize("source", ["imported", "own recordings"])
def test_real_voices_are_warned_of_and_can_be_left_out(calls, tmp_path, source):
    assert "real callers" not in voxarena("report", "quick", "--html", "r.html").stderr
    clips = {k: c.model_copy(update={"synthetic": False}) for k, c in calls[0].spec.clips.items()}
    imported = Imported(file="call.wav", sha256="0")
    change = {"imported": imported} if source == "imported" else {"clips": clips}
    with_spec(tmp_path, calls[0], **change)
    assert "real callers' audio" in voxarena("report", "quick", "--html", "r.html").stderr
    assert "holds real callers" in (tmp_path / "r.html").read_text()
    assert voxarena("report", "quick", "--html", "r.html", "--no-audio").stderr == ""
    assert "data:audio" not in (tmp_path / "r.html").read_text()
    api, both = api_in(tmp_path), {"run_ids": ["quick", "slow"]}
    assert api.post("/api/reports/real-voices", json=both).json() == {"run_ids": ["quick"]}
    assert "data:audio" not in api.post("/api/reports", json=both | {"format": "html"}).text


def test_the_bundled_scripts_audio_is_nobodys_voice():
    assert load_clip(bundled("script") / "audio/u01.wav").origin.synthetic


@pytest.mark.parametrize("fault", ["missing", "damaged", "a link"])
def test_a_recording_that_cannot_be_used_costs_only_the_sound(calls, tmp_path, fault):
    path = tmp_path / "results/openai/quick/stitched.wav"
    path.rename(tmp_path / "moved.wav")
    if fault == "damaged":
        path.write_text("RIFF")
    elif fault == "a link":
        path.symlink_to(tmp_path / "moved.wav")
    assert voxarena("report", "quick", "--html", "r.html").exit_code == 0
    page = Page((tmp_path / "r.html").read_bytes())
    assert fault in page.text
    assert not page.all("audio")


def test_bad_destinations_and_ids_are_refused(calls, tmp_path):
    for arguments, message in [
        (["quick", "--html", "a", "--csv", "x/../a"], "--html and --csv name the same file"),
        (["quick", "--csv", "results"], "is a folder"),
        (["nobody"], "There is no run 'nobody'"),
    ]:
        error = voxarena("report", *arguments).exception
        assert isinstance(error, UsageError)
        assert message in str(error)
    unknown = {"run_ids": ["nobody"], "format": "csv"}
    assert api_in(tmp_path).post("/api/reports", json=unknown).status_code == 404


@pytest.mark.parametrize("room", [0, 900])
def test_the_step_summary_keeps_within_githubs_limit(calls, tmp_path, monkeypatch, room):
    summary = tmp_path / "step.md"
    summary.write_text("x" * (MAX_STEP_SUMMARY_BYTES - room))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    done = voxarena("report", "quick", "slow")
    assert done.exit_code == 0
    assert summary.stat().st_size <= MAX_STEP_SUMMARY_BYTES
    assert "The rest was cut" in summary.read_text() if room else "is full" in done.stderr


def test_markup_stays_text_in_html_and_csv(calls, tmp_path):
    saying(tmp_path, calls[0], "=" + MARKUP)
    voxarena("report", "quick", *FILES)
    page = Page((tmp_path / "r.html").read_bytes())
    assert (len(page.all("img")), len(page.all("script"))) == (0, 1)
    assert f"“={MARKUP}”" in page.text
    row = rows_of((tmp_path / "r.csv").read_bytes())[0]
    assert (row["transcript_output"], row["judge_verdicts"]) == ("'=" + MARKUP, "polite: fail")


@given(st.text("aw1. _*`[]()<>!|\\&;#@~:/$-\n", min_size=1, max_size=30))
@example(MARKUP)
@example("www.a.test me@a.test GH-1 :smile: $x$ a\\|b deadbeef")
def test_markup_stays_text_in_markdown(text):
    manifest = make_manifest(agent=f"a {text}", ttfas=[500])
    row = CheckResult(name="check", status="fail", actual=text, reason=text)
    turn = manifest.turns[0].model_copy(update={"checks": [row], "text_input": text})
    report = report_of([manifest.model_copy(update={"turns": [turn], "warnings": [text]})])
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(summary_markdown(report))
    lines = [token.children for token in tokens if token.type == "inline"]
    assert {piece.type for line in lines for piece in line} <= {"text", "code_inline"}
    prose = " ".join(piece.content for line in lines for piece in line if piece.type == "text")
    assert not re.search(r"[@#$<]|://|www\.|GH-\d|:\w+:|deadbeef", prose)
    shown = ["".join(piece.content for piece in line).split() for line in lines]
    assert ["a", *text.split()] in shown
    assert ["caller:", *text.split()] in shown


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+44 20",
        "-x",
        "@a",
        "＝1",
        "01",
        "1-2",
        "1e5",
        "7:30 pm",
        "Mar-1",
        "TRUE",
        "$5",
        "#N/A",
        "'a",
    ],
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(text):
    assert as_text(text) == as_text(f"\t {text}") == f"'{text}"


@pytest.mark.parametrize("text", ["u01", "t1", "May I?", "2 tables", "予約 café", "a-1", ""])
def test_other_text_is_left_as_it_is(text):
    assert as_text(text) == text


def test_numbers_stay_numbers_and_the_encoding_is_declared():
    data = turns_csv([make_manifest(agent="café;=1", ttfas=[-40.5, None])])
    assert data.startswith(b"\xef\xbb\xbfrun_id,")
    rows = rows_of(data)
    assert [row["time_to_first_audio_ms"] for row in rows] == ["-40.5", ""]
    assert rows[0]["agent"] == "café;'=1"


def test_scripts_with_no_name_are_told_apart_by_their_files(tmp_path):
    def call_of(file):
        made = make_manifest(file, ttfas=[500])
        script = made.spec.script.model_copy(update={"name": None, "source": tmp_path / file})
        return made.model_copy(update={"spec": made.spec.model_copy(update={"script": script})})

    calls = [call_of("a.yaml"), call_of("b.yaml")]
    assert [row["script"] for row in rows_of(turns_csv(calls))] == ["a.yaml", "b.yaml"]
    assert list(by_turn([calls])) == ["a.yaml / u0", "b.yaml / u0"]
