"""Settings, runs and manifests."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
        sa.Column("encrypted", sa.Boolean, nullable=False),
    )
    op.create_table(
        "runs",
        sa.Column("run_id", sa.String, primary_key=True),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("status", sa.String, nullable=False),
        sa.Column("error_kind", sa.String),
        sa.Column("error_message", sa.String),
        sa.Column("duration_ms", sa.Float),
        sa.Column("agent", sa.String, nullable=False),
        sa.Column("provider", sa.String, nullable=False),
        sa.Column("model", sa.String),
        sa.Column("agent_hash", sa.String, nullable=False),
        sa.Column("template", sa.String, nullable=False),
        sa.Column("script", sa.String),
        sa.Column("job_hash", sa.String, nullable=False),
        sa.Column("total_turns", sa.Integer, nullable=False),
        sa.Column("measured_turns", sa.Integer, nullable=False),
        sa.Column("passed_turns", sa.Integer, nullable=False),
        sa.Column("pass_rate", sa.Float),
        sa.Column("tool_turns", sa.Integer, nullable=False),
        sa.Column("tool_call_accuracy_rate", sa.Float),
        sa.Column("hallucination_count", sa.Integer),
        sa.Column("cost_usd", sa.Float),
        sa.Column("timings_trustworthy", sa.Boolean),
        sa.Column("average_ttfa_ms", sa.Float),
        sa.Column("p50_ttfa_ms", sa.Float),
        sa.Column("p95_ttfa_ms", sa.Float),
        sa.Column("timed_answers", sa.Integer, nullable=False),
        sa.Column("average_time_to_answer_ms", sa.Float),
        sa.Column("timed_stops", sa.Integer, nullable=False),
        sa.Column("average_interruption_stop_latency_ms", sa.Float),
        sa.Column("ttfas_ms", sa.String, nullable=False),
    )
    op.create_index("ix_runs_created", "runs", ["created_at", "run_id"])
    for column in ("agent", "provider", "model", "template", "script", "status"):
        op.create_index(f"ix_runs_{column}", "runs", [column, "created_at"])
    op.create_index(
        "ix_runs_contest", "runs", ["job_hash", "agent_hash", "status", "timings_trustworthy"]
    )
    op.create_table(
        "manifests",
        sa.Column(
            "run_id", sa.String, sa.ForeignKey("runs.run_id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("body", sa.String, nullable=False),
    )
