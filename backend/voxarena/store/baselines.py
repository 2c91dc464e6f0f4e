"""Pinned baselines. Each holds its whole result, and so outlives its runs."""

from sqlalchemy.orm import defer
from sqlmodel import col, delete, select

from voxarena.store.database import Database
from voxarena.store.tables import BaselineRow


class Baselines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def pin(self, baseline: BaselineRow) -> None:
        """Takes the place of the baseline with the same template and scripts."""
        with self._database.writing() as session:
            for earlier in session.exec(select(BaselineRow)).all():
                same_job = (earlier.template, earlier.scripts) == (
                    baseline.template,
                    baseline.scripts,
                )
                if same_job or earlier.batch_id == baseline.batch_id:
                    session.delete(earlier)
            session.flush()
            session.merge(baseline)

    def unpin(self, batch_id: str) -> None:
        if self._database.exists():
            with self._database.writing() as session:
                session.exec(delete(BaselineRow).where(col(BaselineRow.batch_id) == batch_id))

    def pinned(self) -> list[BaselineRow]:
        """The latest first, and without their results."""
        if not self._database.exists():
            return []
        query = select(BaselineRow).options(defer(BaselineRow.result))  # type: ignore[arg-type]
        with self._database.reading() as session:
            return list(session.exec(query.order_by(col(BaselineRow.pinned_at).desc())))

    def result_of(self, batch_id: str) -> str | None:
        if not self._database.exists():
            return None
        query = select(BaselineRow.result).where(BaselineRow.batch_id == batch_id)
        with self._database.reading() as session:
            return session.exec(query).first()

    def for_job(self, template: str, scripts: list[str]) -> BaselineRow | None:
        """The one with just these scripts, else the latest that has one of them."""
        related = [
            each
            for each in self.pinned()
            if each.template == template and set(each.scripts) & set(scripts)
        ]
        return min(related, key=lambda each: set(each.scripts) != set(scripts), default=None)
