"""The `voxarena` command, as a process in a workdir of its own."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

WORD = Path(__file__).with_name("speech") / "word.flac"


def write_script(folder, turns=1, **extra):
    described = [
        {"id": f"t{n}", "text": "Okay.", "audio": str(WORD), **extra} for n in range(turns)
    ]
    script = {"waits": {"listen_s": 0.1, "connect_s": 60}, "turns": described}
    (folder / "calls.json").write_text(json.dumps(script))
    return ["--script", "calls.json"]


def start(folder, *arguments, env=None):
    return subprocess.Popen(
        [sys.executable, "-m", "voxarena", *arguments],
        cwd=folder,
        env=os.environ | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    try:
        out, err = process.communicate(timeout=200)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def voxarena(folder, *arguments, env=None):
    return finish(start(folder, *arguments, env=env))


def manifests_in(folder):
    return [json.loads(path.read_text()) for path in folder.glob("results/*/*/manifest.json")]


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return outcome
