"""The operating system's voice. The text goes in on standard input, never on a command line."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.audio.files import read_sound
from voxarena.audio.sound import Sound
from voxarena.core.errors import UsageError
from voxarena.speech.engines.base_engine import Engine

_OUTPUT = "speech.wav"
_TIMEOUT_S = 120
_WINDOWS_SPEECH = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; "
    "Add-Type -AssemblyName System.Speech; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    f"$voice.SetOutputToWaveFile((Join-Path $PWD '{_OUTPUT}')); "
    "$voice.Speak([Console]::In.ReadToEnd()); $voice.Dispose()"
)
_ESPEAK = ["-v", "en-us", "-s", "160", "-b", "1", "-w", _OUTPUT, "--stdin"]
_ARGUMENTS = {
    "say": ["-o", _OUTPUT, "--data-format=LEI16@22050", "-f", "-"],
    "espeak-ng": _ESPEAK,
    "espeak": _ESPEAK,
    "powershell": ["-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SPEECH],
}


class SystemEngine(Engine):
    name = "local"

    @property
    def voice(self) -> str:
        return self._program()[0]

    def synthesize(self, text: str) -> Sound:
        name, program = self._program()
        # say and espeak read [[...]] as commands.
        words = text.replace("[", " ").replace("]", " ")
        with TemporaryDirectory() as scratch:
            try:
                subprocess.run(
                    [program, *_ARGUMENTS[name]],
                    input=f"{words}\n".encode(),
                    cwd=scratch,
                    capture_output=True,
                    timeout=_TIMEOUT_S,
                    check=True,
                )
            except subprocess.CalledProcessError as error:
                said = error.stderr.decode(errors="replace").strip()[:300]
                raise UsageError(f"{name} ended with status {error.returncode}: {said}") from error
            except (OSError, subprocess.TimeoutExpired) as error:
                raise UsageError(f"{name} did not finish: {error}") from error
            return read_sound(Path(scratch) / _OUTPUT)

    def _program(self) -> tuple[str, str]:
        for name in _ARGUMENTS:
            if program := shutil.which(name):
                return name, os.fspath(Path(program).absolute())
        raise UsageError("none of say, espeak-ng, espeak and Windows speech is installed")
