"""Stored batches, without the wait of placing them."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.manifests import make_manifest
from tests.support.sounds import talk
from tests.support.virtual_call import place, turn
from voxarena.core.agent import Agent
from voxarena.core.spec import BatchPlace
from voxarena.core.workdir import Workdir
from voxarena.store.store import Store

QUESTIONS = ["Do you have a table?", "When do you close?", "Is there a terrace?"]


def store_figures(workdir, batch_id, *agents, planned=None, minute=0, template="restaurant"):
    """Manifests only. Each agent is a list of calls, and each call its TTFAs: None is no reply."""
    planned = planned or sum(map(len, agents))
    manifests = []
    for position, calls in enumerate(agents):
        for repeat, ttfas in enumerate(calls, 1):
            made = make_manifest(
                f"{batch_id}-{position}-{repeat}",
                agent=f"agent{position}",
                template=template,
                minute=minute + repeat,
                ttfas=ttfas,
            )
            batch = BatchPlace(id=batch_id, repeat=repeat, agent=position, planned=planned)
            turns = [
                each.model_copy(update={"evaluation_passed": each.status == "answered"})
                for each in made.turns
            ]
            spec = made.spec.model_copy(update={"batch": batch})
            manifests.append(made.model_copy(update={"spec": spec, "turns": turns}))
    Store(Workdir(workdir)).runs.save(*manifests)
    return manifests


def store_calls(workdir, batch_id, calls, *, mumbles=()):
    """With audio and real scores. A call is its three delays; `mumbles` fail their first turn."""
    store, manifests = Store(Workdir(workdir)), []
    turns = [
        turn(f"u{number}", text=text, response_contains=["yes"])
        for number, text in enumerate(QUESTIONS, 1)
    ]
    for repeat, delays in enumerate(calls, 1):

        async def behave(puppet, delays=delays, mumbling=repeat in mumbles):
            for position, delay_ms in enumerate(delays):
                await puppet.after_caller_ends(delay_ms)
                await puppet.say("Hm." if mumbling and not position else "Yes.", talk(900))

        run_id = f"{batch_id}-{repeat}"
        folder = store.workdir.run_folder("openai", run_id).path
        folder.mkdir(parents=True)
        # Playwright keeps an event loop running on the test's own thread.
        with ThreadPoolExecutor(1) as thread:
            scored = thread.submit(place, folder, behave, turns).result()
        spec = scored.spec.model_copy(
            update={
                "run_id": run_id,
                "agent": Agent(name="concierge", provider="openai", model="gpt-realtime"),
                "batch": BatchPlace(id=batch_id, repeat=repeat, planned=len(calls)),
            }
        )
        names = {"run_id": run_id, "provider": "openai", "model": "gpt-realtime"}
        manifests.append(scored.model_copy(update=names | {"spec": spec}))
    store.runs.save(*manifests)
    return manifests
