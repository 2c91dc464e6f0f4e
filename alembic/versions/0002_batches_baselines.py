"""Each run's batch and skipped turns, and the pinned baselines."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("runs", sa.Column("batch_id", sa.String))
    op.add_column("runs", sa.Column("batch_planned", sa.Integer))
    op.add_column("runs", sa.Column("batch_max_cost_usd", sa.Float))
    op.add_column(
        "runs", sa.Column("skipped_turns", sa.Integer, nullable=False, server_default="0")
    )
    op.create_index("ix_runs_batch_id", "runs", ["batch_id", "created_at"])
    op.create_table(
        "baselines",
        sa.Column("batch_id", sa.String, primary_key=True),
        sa.Column("pinned_at", sa.DateTime, nullable=False),
        sa.Column("template", sa.String, nullable=False),
        sa.Column("scripts", sa.JSON, nullable=False),
        sa.Column("agents", sa.JSON, nullable=False),
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("result", sa.String, nullable=False),
    )
