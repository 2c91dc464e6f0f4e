"""How often the transcript check cries wolf on Piper's speech, and how much it catches.

Each reply is spoken once. Its audio is then compared with its own text, and with texts
that were altered. The replies are the built-in templates' turns, and sentences made from a seed.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from voxarena.audio.sound import Sound
from voxarena.catalog.scripts import script_from
from voxarena.catalog.templates import list_templates, load_template
from voxarena.core.workdir import Workdir
from voxarena.scoring.transcripts import hear_against
from voxarena.scoring.words import Recogniser, recognise_locally
from voxarena.speech.engines.piper import DEFAULT_VOICE
from voxarena.speech.piper import load_piper

FORMS = [
    "The {dish} is ${n}.{cents}, and it comes with a side of {dish}.",
    "Thank you, {name}. Your table for {small} is booked for {small}:30 p.m.",
    "Your confirmation number is {big}. Is there anything else I can help with?",
    "Your balance is ${big}.{cents}, and the next payment is due on {day}.",
    "I have set the thermostat to {n} degrees, {name}.",
    "We open at {small} a.m. on {day}, but I'm afraid the {dish} is sold out.",
    "You have used {n} gigabytes so far, which is {small}% of your plan.",
    "Okay, {name}.",
]
DISHES = ["bruschetta", "moussaka", "grilled sea bass", "tiramisu", "lamb tagine", "falafel"]
NAMES = ["Priya", "Mr. Okafor", "Siobhan", "Tom", "Ms. Nguyen", "Maria"]


def made_up(dice: random.Random, form: str) -> str:
    fillers = {
        "dish": lambda: dice.choice(DISHES),
        "name": lambda: dice.choice(NAMES),
        "day": lambda: dice.choice(["Monday", "Thursday", "Sunday"]),
        "small": lambda: dice.randint(2, 11),
        "n": lambda: dice.randint(12, 89),
        "cents": lambda: dice.randint(10, 99),
        "big": lambda: dice.randint(100, 9999),
    }
    return re.sub(r"{(\w+)}", lambda slot: str(fillers[slot[1]]()), form)


def built_in_texts() -> list[str]:
    with TemporaryDirectory() as folder:
        workdir = Workdir(Path(folder))
        documents = [load_template(name, workdir).turns() for name in list_templates(workdir)]
    return [
        turn.text for each in documents if each for turn in script_from(each).turns if turn.text
    ]


def alterations(text: str, other: str) -> dict[str, str]:
    return {
        "another number": re.sub(r"\d+", lambda n: str(int(n[0]) + 1), text, count=1),
        "an unspoken sentence": f"{text} I have also cancelled your other booking.",
        "another reply": other,
    }


def remembering() -> Recogniser:
    """For one sound, at whatever speeds."""
    by_rate: dict[int, str] = {}

    def recognise(sound: Sound) -> str:
        if sound.rate not in by_rate:
            by_rate[sound.rate] = recognise_locally(sound)
        return by_rate[sound.rate]

    return recognise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=64)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    dice = random.Random(arguments.seed)
    known = built_in_texts()
    texts = dice.sample(known, min(len(known), arguments.replies // 4))
    texts += [made_up(dice, FORMS[n % len(FORMS)]) for n in range(arguments.replies - len(texts))]
    tried, warned = Counter[str](), Counter[str]()
    for index, text in enumerate(texts):
        sound = load_piper(DEFAULT_VOICE).synthesize(text)
        recognise = remembering()
        altered = {k: v for k, v in alterations(text, texts[index - 1]).items() if v != text}
        for kind, told in ({"unaltered": text} | altered).items():
            tried[kind] += 1
            heard, differs = hear_against(told, sound, recognise)
            warned[kind] += differs
            if differs == (kind == "unaltered"):
                print(f"{kind}: {told!r} against {heard!r}", flush=True)
    for kind, count in tried.items():
        print(f"{kind}: {warned[kind]} warnings in {count} replies")


if __name__ == "__main__":
    main()
