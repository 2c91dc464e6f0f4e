"""Stored calls for the reports to be written from."""

import shutil

from tests.support.listening import amend
from voxarena.core.manifest import CheckResult
from voxarena.core.rulings import Judging, Quotation, Ruling
from voxarena.core.spec import BatchPlace
from voxarena.core.workdir import Workdir

MARKUP = '<img src=x onerror="alert(1)"></script> @octocat [a](https://a.test) `b` | **c** #1 é'


def with_spec(workdir, manifest, **changes):
    return amend(workdir, manifest, spec=manifest.spec.model_copy(update=changes))


def synthetic(workdir, manifest):
    clips = {
        id_: c.model_copy(update={"synthetic": True}) for id_, c in manifest.spec.clips.items()
    }
    return with_spec(workdir, manifest, clips=clips)


def store_batch(workdir, originals, repeats, batch_id="b1"):
    """Each original is an agent, copied for each repeat with its latencies moved a little."""
    folder_of, calls = Workdir(workdir).run_folder, []
    for repeat in range(1, repeats + 1):
        for agent, call in enumerate(originals):
            run_id = f"{batch_id}-{agent}-{repeat}"
            shutil.copytree(folder_of("openai", call.run_id).path, folder_of("openai", run_id).path)
            place = BatchPlace(
                id=batch_id, repeat=repeat, agent=agent, planned=repeats * len(originals)
            )
            turns = [
                turn.model_copy(
                    update={
                        "time_to_first_audio_ms": turn.time_to_first_audio_ms + repeat * n * 37 % 90
                    }
                )
                for n, turn in enumerate(call.turns, 1)
            ]
            spec = call.spec.model_copy(update={"run_id": run_id, "batch": place})
            calls.append(amend(workdir, call, run_id=run_id, spec=spec, turns=turns))
    return calls


def saying(workdir, manifest, text):
    """The text wherever an agent's, a caller's or a judge's words go."""
    turn = manifest.turns[0]
    quotation = Quotation(text=text, speaker="agent", at_ms=turn.reply_start_ms)
    ruling = Ruling(
        criterion="evaluation",
        name="polite",
        passed=False,
        advisory=False,
        reason=text,
        quotations=[quotation],
    )
    check = CheckResult(
        name="response_contains", status="fail", expected=["table"], actual=text, reason=text
    )
    changes = {
        "text_input": text,
        "transcript_output": text,
        "checks": [check],
        "rulings": [ruling],
        "evaluation_passed": False,
    }
    turns = [turn.model_copy(update=changes), *manifest.turns[1:]]
    judge = Judging(status="ruled", model="a-judge")
    return amend(workdir, manifest, turns=turns, warnings=[text], judge=judge)
