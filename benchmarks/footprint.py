"""Start-up time, memory and scoring cost, each against its target. Run it on a quiet machine."""

import contextlib
import json
import os
import subprocess
import sys
import time
import tracemalloc
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

import psutil
from loguru import logger
from targets import Targets

from voxarena.reference.launch import running_reference
from voxarena.reference.plan import Plan

VOXARENA = str(Path(sys.executable).with_name("voxarena"))


@dataclass
class Observed:
    first_word_s: float
    peak_mb: float
    metrics: dict


def observe_call(arguments: list[str], env: dict[str, str]) -> Observed:
    """One command in an empty workdir. Memory is the peak of the process and its children."""
    with TemporaryDirectory() as name:
        folder, peak, connected_s = Path(name), 0, None
        command = [VOXARENA, "run", "--quiet", "--output", "out.json", *arguments]
        began = time.monotonic()
        process = psutil.Popen(command, cwd=folder, env=os.environ | env)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            logs = folder.glob("results/*/*/events.jsonl")
            if connected_s is None and any(log.stat().st_size for log in logs):
                connected_s = time.monotonic() - began
            time.sleep(0.02)
        assert process.returncode == 0 and connected_s is not None
        result = json.loads((folder / "out.json").read_text())
        manifest = json.loads(Path(result["manifest_path"]).read_text())
        first_word_s = connected_s + manifest["speech"]["caller"][0][0] / 1000
        return Observed(first_word_s, peak / 1e6, result["metrics"])


def scoring_cost(turns: int) -> tuple[float, float]:
    """Seconds and peak megabytes to score a call of this many turns, made on a virtual clock."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.support.sounds import speech
    from tests.support.virtual_call import place, turn
    from voxarena.core.workdir import RunFolder
    from voxarena.scoring.recording import Recording
    from voxarena.scoring.score import score

    async def behave(agent) -> None:
        for number in range(turns):
            await agent.after_caller_ends(500)
            await agent.use((f"c{number}", "get_hours", {}))
            await agent.say(f"We close at ten p.m., and it costs ${number}.", speech("reply"))

    with TemporaryDirectory() as name:
        script = [
            turn(f"t{n}", tool="get_hours", response_contains=["22:00"]) for n in range(turns)
        ]
        manifest = place(Path(name), behave, script)

        def rescore() -> None:
            score(manifest, Recording.read(RunFolder(Path(name))))

        seconds = min(repeat(rescore, number=1, repeat=3))
        tracemalloc.start()
        rescore()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return seconds, peak / 1e6


def main() -> None:
    logger.remove()
    targets = Targets()
    ask = [VOXARENA, "--help"]
    help_s = median(repeat(lambda: subprocess.check_output(ask), number=1, repeat=9))
    targets.at_most("--help", help_s, 0.3, "s")

    with running_reference(Plan()) as reference:
        env = reference.env | {"OPENAI_API_KEY": "key", "GOOGLE_API_KEY": "key"}
        for provider in ("openai", "gemini"):
            call = observe_call(["--provider", provider], env)
            targets.at_most(f"{provider}: command to first word", call.first_word_s, 4, "s")
            targets.at_most(f"{provider}: peak memory", call.peak_mb, 250, "MB")

    local = observe_call(["--agent", "local-quick"], {})
    targets.at_most("local: peak memory", local.peak_mb, 1200, "MB")
    answer_ms = local.metrics["p50_time_to_answer_ms"]
    targets.at_most("local: median time to answer", answer_ms, 900, "ms")

    (short_s, short_mb), (long_s, long_mb) = scoring_cost(10), scoring_cost(100)
    print(f"scoring: {short_s:.2f} s, {short_mb:.1f} MB; then {long_s:.2f} s, {long_mb:.1f} MB")
    # Linear growth is 10 times. The tenth on top is for the noise in timing it.
    targets.at_most("scoring time, 100 turns over 10", long_s / short_s, 11, "times")
    targets.at_most("scoring memory, 100 turns over 10", long_mb / short_mb, 10, "times")
    targets.exit()


if __name__ == "__main__":
    main()
