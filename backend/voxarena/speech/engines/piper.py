"""Piper as the caller. It renders in a child process, so that a call does not keep its memory."""

import json
import os
import subprocess
import sys
from pathlib import Path

from voxarena.audio.sound import Sound
from voxarena.core.errors import UsageError
from voxarena.settings import Settings
from voxarena.speech.engines.base_engine import Engine

DEFAULT_VOICE = "en_US-ljspeech-medium"
_REFUSED = 2


class PiperEngine(Engine):
    name = "piper"

    @property
    def voice(self) -> str:
        return self.settings.get("PIPER_VOICE") or DEFAULT_VOICE

    def synthesize(self, text: str) -> Sound:
        from voxarena.speech.piper import load_piper

        return load_piper(self.voice).synthesize(text)

    def render(self, files: dict[str, Path]) -> None:
        child = subprocess.run(
            # -P keeps modules in the user's folder from shadowing ours.
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps({"voice": self.voice, "files": files}, default=str).encode(),
            stdout=subprocess.PIPE,
            # Has glibc hand freed buffers back at once, which saves about 80 MB.
            env=os.environ | {"MALLOC_MMAP_THRESHOLD_": "131072"},
            check=False,
        )
        if child.returncode == _REFUSED:
            raise UsageError(json.loads(child.stdout.splitlines()[-1]))
        if child.returncode:
            raise UsageError(f"its process ended with status {child.returncode}")


def _render_in_child() -> int:
    job = json.load(sys.stdin)
    engine = PiperEngine(Settings(environment={"PIPER_VOICE": job["voice"]}))
    try:
        Engine.render(engine, {text: Path(path) for text, path in job["files"].items()})
    except (UsageError, ImportError) as error:
        print(json.dumps(str(error)))
        return _REFUSED
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(_render_in_child())
