"""Answers that passed every check, by all that went into asking for them."""

import contextlib
import hashlib
import json
from pathlib import Path

from pydantic import ValidationError

from voxarena.core.errors import FileError
from voxarena.llm.base_model import TextModel
from voxarena.scoring.judge.answers import Answers, Rulings, Unsound, rulings_in
from voxarena.scoring.judge.questions import Hearing
from voxarena.store.atomic import write_atomically


class CachedAnswers:
    def __init__(self, folder: Path, model: TextModel, hearing: Hearing) -> None:
        prompt = hearing.prompt
        asked = [model.vendor, model.url, model.name, prompt.instructions, prompt.material]
        self._path = folder / f"{hashlib.sha256(json.dumps(asked).encode()).hexdigest()}.json"
        self._hearing = hearing

    def rulings(self) -> Rulings | None:
        """Checked again, so that a damaged file is only a miss."""
        try:
            return rulings_in(Answers.model_validate_json(self._path.read_bytes()), self._hearing)
        except (OSError, ValidationError, Unsound):
            return None

    def keep(self, answers: Answers) -> None:
        # The verdicts stand, whether or not they can be kept.
        with contextlib.suppress(FileError):
            write_atomically(self._path, answers.model_dump_json())
