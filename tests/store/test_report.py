from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.manifests import make_manifest
from voxarena.reports.markdown import render_report
from voxarena.store.summary import summarise


def report_of(store):
    return render_report(store.queries.totals(), store.queries.page(limit=None).items)


def test_agents_stand_side_by_side(voxarena, home, store):
    store.runs.save(make_manifest("a", agent="quick", ttfas=[400, 600], hallucination_count=0))
    store.runs.save(make_manifest("b", agent="patient", ttfas=[1200, None]))
    assert voxarena("report").out.strip() == str(home / "analysis/report.md")
    lines = (home / "analysis/report.md").read_text().splitlines()
    assert "| Figure | patient | quick |" in lines
    assert "| TTFA, mean | 1200 ms | 500 ms |" in lines
    assert "| Turns passed | 50.0% | 100.0% |" in lines
    assert "| Hallucinations a run | not measured | 0 |" in lines


def test_one_call_in_ten_is_not_shown_as_a_clean_sweep(store):
    store.runs.save(make_manifest())
    for number in range(9):
        store.runs.save(make_manifest(f"f{number}", status="failed", error="Nothing is listening"))
    report = report_of(store)
    assert "| Runs measured | 1 of 10 |" in report
    assert "9 runs that did not complete" in report
    assert report.count("Nothing is listening") == 9


def test_untrustworthy_timings_are_marked_and_not_pooled(store):
    store.runs.save(make_manifest(timings_trustworthy=False))
    report = report_of(store)
    assert "| TTFA, mean | not measured |" in report
    assert "1 run with untrustworthy timings" in report
    assert "600 ms (untrustworthy)" in report


def test_two_versions_of_one_agent_are_told_apart(store):
    store.runs.save(make_manifest("a"))
    store.runs.save(make_manifest("b", options={"voice": "other"}))
    header = next(line for line in report_of(store).splitlines() if line.startswith("| Figure"))
    assert len({cell for cell in header.split(" | ") if "quick (" in cell}) == 2


@given(st.text("ab1 _*`[]()<>!|\\&;#~:/\n\r\x1b", max_size=30))
@example("<img src=x> | [a](b) \\| &amp; __bold__ snake_case\n# Title")
def test_an_agents_text_stays_text(text):
    report = render_report([], [summarise(make_manifest(status="failed", error=text))])
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(report)
    cell = [token for token in tokens if token.type == "inline"][-1]
    assert {child.type for child in cell.children} <= {"text"}
    shown = "".join(child.content for child in cell.children)
    assert shown.split() == text.replace("\x1b", " ").split()
