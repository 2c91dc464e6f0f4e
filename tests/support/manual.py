"""The code that the manual shows."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def code_in(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(rf"^```(?:{language})\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
