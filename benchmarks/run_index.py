"""How long lists and totals take with 20,000 runs of ten turns in the index."""

import json
import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from sqlalchemy import insert

from voxarena.core.workdir import Workdir
from voxarena.store.queries import RunFilter
from voxarena.store.store import Store
from voxarena.store.tables import RunRow

RUNS = 20_000


def made_up_row(number: int, rng: random.Random) -> dict[str, object]:
    agent, job = rng.randrange(8), rng.randrange(5)
    ttfas = [round(rng.uniform(200, 2000), 1) for _ in range(10)]
    counts = ("total_turns", "measured_turns", "passed_turns", "tool_turns", "timed_answers")
    return dict.fromkeys(counts, 10) | {
        "run_id": f"run-{number:024}",
        "created_at": datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number),
        "status": "failed" if rng.random() < 0.05 else "completed",
        "agent": f"agent-{agent}",
        "agent_hash": f"{agent:016}",
        "provider": "local",
        "template": f"template-{job}",
        "job_hash": f"{job:016}",
        "pass_rate": rng.random(),
        "tool_call_accuracy_rate": rng.random(),
        "hallucination_count": 0,
        "cost_usd": rng.random(),
        "timings_trustworthy": True,
        "average_ttfa_ms": sum(ttfas) / 10,
        "average_time_to_answer_ms": sum(ttfas) / 10,
        "timed_stops": 1,
        "average_interruption_stop_latency_ms": 300,
        "ttfas_ms": json.dumps(ttfas, separators=(",", ":")),
    }


def main() -> None:
    with TemporaryDirectory() as folder:
        store, rng = Store(Workdir(Path(folder))), random.Random(0)
        with store.database.writing() as session:
            rows = [made_up_row(number, rng) for number in range(RUNS)]
            session.connection().execute(insert(RunRow), rows)
        queries, one_agent = store.queries, RunFilter(agent="agent-1")
        cases: dict[str, Callable[[], object]] = {
            "The newest 50 runs": queries.page,
            "The same, for one agent": lambda: queries.page(one_agent),
            "The 50 slowest runs": lambda: queries.page(sort="average_ttfa_ms"),
            "Totals for one agent": lambda: queries.totals(one_agent),
            "Totals for all runs": queries.totals,
        }
        for name, query in cases.items():
            print(f"{name}: {median(repeat(query, number=1, repeat=7)) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
