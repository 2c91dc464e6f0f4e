"""Google's Cloud Text-to-Speech, over REST."""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.audio.files import read_sound
from voxarena.audio.sound import Sound
from voxarena.core.errors import FileError, UsageError
from voxarena.speech.engines.base_engine import Engine

_URL = "https://texttospeech.googleapis.com/v1/text:synthesize"
_TIMEOUT_S = 60


class GoogleEngine(Engine):
    name = "google"

    @property
    def voice(self) -> str:
        return self.settings.require("GOOGLE_TTS_VOICE")

    def synthesize(self, text: str) -> Sound:
        key = self.settings.require("GOOGLE_API_KEY")
        import httpx

        try:
            reply = httpx.post(
                self.settings.get("GOOGLE_TTS_URL") or _URL,
                headers={"x-goog-api-key": key},
                json={
                    "input": {"text": text},
                    "voice": {
                        "languageCode": "-".join(self.voice.split("-")[:2]),
                        "name": self.voice,
                    },
                    "audioConfig": {"audioEncoding": "LINEAR16", "sampleRateHertz": 24_000},
                },
                timeout=_TIMEOUT_S,
            )
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise UsageError(self.settings.redact(f"the request failed: {error}")) from None
        if not reply.is_success:
            said = " ".join(self.settings.redact(reply.text).split())[:300]
            raise UsageError(f"HTTP {reply.status_code}: {said}")
        with TemporaryDirectory() as scratch:
            wav = Path(scratch) / "speech.wav"
            try:
                wav.write_bytes(base64.b64decode(reply.json()["audioContent"]))
                return read_sound(wav)
            except (ValueError, KeyError, TypeError, FileError):
                raise UsageError("the reply holds no WAV audio") from None
