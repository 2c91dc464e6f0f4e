"""Downloads models in a child process, since a test's own sockets reach only loopback."""

import subprocess
import sys
from functools import cache

from voxarena.providers.local.downloads import missing_models
from voxarena.speech.engines.piper import DEFAULT_VOICE
from voxarena.speech.models import piper_download

_DOWNLOAD = f"""
from voxarena.providers.local.downloads import missing_models
from voxarena.speech.models import piper_download
for model in [*missing_models(), piper_download({DEFAULT_VOICE!r})]:
    model.fetch()
"""


@cache
def have_models():
    if not missing_models() and piper_download(DEFAULT_VOICE).is_cached:
        return True
    return subprocess.run([sys.executable, "-c", _DOWNLOAD], check=False).returncode == 0
