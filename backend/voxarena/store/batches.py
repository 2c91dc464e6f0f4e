"""Batches. Each run names its own, so the runs' folders are all that is needed to rebuild them."""

from collections import defaultdict

from sqlalchemy import func
from sqlmodel import col, select

from voxarena.core.manifest import Manifest
from voxarena.store.database import Database
from voxarena.store.tables import ManifestRow, RunRow

_IN_A_BATCH = col(RunRow.batch_id).is_not(None)
_AS_PLANNED = (col(RunRow.created_at), col(RunRow.run_id))


class Batches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, limit: int, offset: int = 0) -> tuple[list[list[RunRow]], int]:
        """The runs of each batch on the page, the newest batch first; and how many there are."""
        if not self._database.exists():
            return [], 0
        batches = select(RunRow.batch_id).where(_IN_A_BATCH).group_by(col(RunRow.batch_id))
        newest = batches.order_by(func.min(RunRow.created_at).desc(), col(RunRow.batch_id))
        runs: dict[str | None, list[RunRow]] = defaultdict(list)
        with self._database.reading() as session:
            total = session.exec(select(func.count()).select_from(batches.subquery())).one()
            ids = session.exec(newest.limit(limit).offset(offset)).all()
            members = select(RunRow).where(col(RunRow.batch_id).in_(ids))
            for row in session.exec(members.order_by(*_AS_PLANNED)):
                runs[row.batch_id].append(row)
        return [runs[batch_id] for batch_id in ids], total

    def runs_of(self, batch_id: str) -> list[RunRow]:
        if not self._database.exists():
            return []
        query = select(RunRow).where(RunRow.batch_id == batch_id).order_by(*_AS_PLANNED)
        with self._database.reading() as session:
            return list(session.exec(query))

    def manifests_of(self, batch_id: str) -> list[Manifest]:
        if not self._database.exists():
            return []
        query = select(ManifestRow.body).join(RunRow).where(RunRow.batch_id == batch_id)
        with self._database.reading() as session:
            bodies = session.exec(query.order_by(*_AS_PLANNED)).all()
        return [Manifest.model_validate_json(body) for body in bodies]
