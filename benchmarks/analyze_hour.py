"""The time and memory that `analyze` takes for an hour of audio. Run it on a quiet machine.

The call is the dearest kind: nearly all speech, with noise, and with bleed both ways.
"""

import json
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import soundfile
from targets import Targets

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.command import manifests_in
from tests.support.recordings import TRUTH, support_call, with_bleed
from tests.support.sounds import RATE

MINUTES = float(sys.argv[1]) if sys.argv[1:] else 60


def write_call(path: Path) -> int:
    """Gives the number of times that the short call is repeated."""
    call, noise = with_bleed(support_call(), delay_ms=120), np.random.default_rng(0)
    laps = int(np.ceil(MINUTES * 60 * RATE / len(call)))
    with soundfile.SoundFile(path, "w", RATE, 2, "PCM_16") as file:
        for _ in range(laps):
            file.write(call + noise.normal(0, 5e-4, call.shape))
    return laps


def seconds_and_megabytes(folder: Path) -> tuple[float, float]:
    flags = ["--no-transcribe", "--quiet", "--output", "result.json"]
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "voxarena", "analyze", "call.wav", *flags], cwd=folder
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    if not json.loads((folder / "result.json").read_text())["passed"]:
        sys.exit("The analysis failed.")
    return time.perf_counter() - started, peak / 1e6


def main() -> None:
    with TemporaryDirectory() as name:
        laps = write_call(Path(name) / "call.wav")
        seconds, megabytes = seconds_and_megabytes(Path(name))
        [manifest] = manifests_in(Path(name))
    turns = manifest["turns"]
    errors = [
        abs(turn["time_to_first_audio_ms"] - truth)
        for place, truth in zip((0, 2), TRUTH["ttfa_ms"], strict=True)
        for turn in turns[place::4]
    ]
    targets = Targets()
    targets.at_most(f"{MINUTES:g} minutes and {len(turns)} turns", seconds, 60, "s")
    targets.at_most("peak memory", megabytes, 500, "MB")
    targets.at_most("turns too many or too few", abs(len(turns) - 4 * laps), 0, "turns")
    targets.at_most("the worst error in TTFA", max(errors), 100, "ms")
    targets.exit()


if __name__ == "__main__":
    main()
