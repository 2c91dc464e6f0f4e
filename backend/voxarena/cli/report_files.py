"""Writes the reports that were asked for, and GitHub's step summary."""

import os
from pathlib import Path

from voxarena.cli.options import ReportFlags
from voxarena.core.errors import FileError
from voxarena.core.workdir import Workdir
from voxarena.reports.digest.report import Report
from voxarena.reports.screen import Screen
from voxarena.reports.spreadsheet import turns_csv
from voxarena.reports.summary import append_to_step_summary, summary_markdown
from voxarena.reports.voices import real_voice_warning


def write_reports(report: Report, workdir: Workdir, flags: ReportFlags, screen: Screen) -> None:
    if flags.csv:
        flags.csv.write_bytes(turns_csv(report.manifests))
    if flags.markdown:
        flags.markdown.write_bytes(summary_markdown(report).encode())
    if step_summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            append_to_step_summary(Path(step_summary), summary_markdown(report))
        except FileError as error:
            # Nobody asked for it, so it must not change the exit code.
            screen.warn(f"The step summary was left out. {error}.")
    if flags.html:
        from voxarena.reports.html.page import report_html

        recorded = (each.spec for each in report.manifests if each.audio_path)
        if not flags.no_audio and (warning := real_voice_warning(recorded)):
            screen.warn(warning)
        flags.html.write_bytes(report_html(report, workdir, audio=not flags.no_audio))
