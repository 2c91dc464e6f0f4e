"""Are calls launched through the API as true as `calibrate`'s? python benchmarks/panel_calls.py

It launches calibration's own calls on a real server, each with a socket following it.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from targets import Targets
from websockets.sync.client import connect

os.environ.setdefault("LOGURU_AUTOINIT", "false")

from voxarena.audio.files import write_wav
from voxarena.core.workdir import Workdir
from voxarena.reference.launch import running_reference
from voxarena.runs.calibrate import hold_against
from voxarena.runs.calibration_calls import CalibrationCall, draw_calls
from voxarena.runs.calibration_routes import LIMIT_MS
from voxarena.store.manifests import folders_with_manifest, read_manifest

PROTOCOLS = ["openai", "gemini"]


def write_script(call: CalibrationCall, workdir: Path) -> str:
    folder = workdir / "script" / call.name
    (folder / "audio").mkdir(parents=True)
    for turn_id, clip in call.clips.items():
        write_wav(folder / "audio" / f"{turn_id}.wav", clip.sound)
    turns = [turn.model_dump(exclude_defaults=True) for turn in call.script.turns]
    (folder / "turns.json").write_text(json.dumps({"turns": turns}))
    return f"script/{call.name}/turns.json"


@contextmanager
def serving(workdir: Path, env: dict[str, str]) -> Iterator[httpx.Client]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "voxarena.main:app", "--port", str(port)]
    env = os.environ | env | {"BASE_DIR": str(workdir), "VOXARENA_TOKEN": ""}
    with (
        subprocess.Popen([*command, "--log-level", "warning"], env=env) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=60, trust_env=False) as api,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    api.get("/health")
                    break
                time.sleep(0.1)
            yield api
        finally:
            server.terminate()


def follow(url: str) -> None:
    with connect(url, proxy=None) as live:
        for _ in live:
            pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    calls = draw_calls(options.turns, options.seed)
    with (
        running_reference({call.name: call.plan for call in calls}) as reference,
        TemporaryDirectory() as name,
    ):
        workdir = Workdir(Path(name))
        workdir.templates.mkdir()
        (workdir.templates / "calibration.json").write_text('{"system_prompt": "Answer."}')
        scripts = {call.name: write_script(call, workdir.path) for call in calls}
        with serving(workdir.path, reference.env) as api:
            sockets = []
            for model, script in scripts.items():
                agents = [{"provider": protocol, "model": model} for protocol in PROTOCOLS]
                body = {"agents": agents, "template": "calibration", "script": script}
                for run_id in api.post("/launches", json=body).raise_for_status().json()["run_ids"]:
                    sockets.append(f"ws://{api.base_url.netloc.decode()}/api/runs/{run_id}/live")
            with ThreadPoolExecutor(len(sockets)) as browsers:
                list(browsers.map(follow, sockets))
        manifests = [read_manifest(folder) for folder in folders_with_manifest(workdir)]
        accounts = reference.accounts(len(manifests))
    result = hold_against(manifests, accounts, PROTOCOLS, options.seed)

    targets = Targets()
    print(*result.faults, f"harness lag, p95: {result.harness_lag_p95_ms} ms", sep="\n")
    targets.at_most("calls at fault", len(result.faults), 0, "calls")
    for error in result.errors:
        figure = f"{error.protocol} {error.figure}"
        targets.at_most(f"{figure}, not measured", error.planned - error.measured, 0, "turns")
        p95_ms = float("inf") if error.p95_ms is None else error.p95_ms
        targets.at_most(f"{figure}, p95 error over {error.measured}", p95_ms, LIMIT_MS, "ms")
    targets.exit()


if __name__ == "__main__":
    main()
