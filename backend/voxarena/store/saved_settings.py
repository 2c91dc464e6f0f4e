from dataclasses import dataclass, field

from sqlmodel import select

from voxarena.core.errors import UsageError
from voxarena.settings import is_secret, masked
from voxarena.store.cipher import decrypt, encrypt
from voxarena.store.database import Database
from voxarena.store.tables import SettingRow


@dataclass(frozen=True)
class Saved:
    values: dict[str, str] = field(default_factory=dict, repr=False)
    unreadable: dict[str, str] = field(default_factory=dict)
    """By key: why its secret could not be decrypted, and what to do."""


class SavedSettings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> Saved:
        saved = Saved()
        if not self._database.exists():
            return saved
        with self._database.reading() as session:
            rows = session.exec(select(SettingRow)).all()
        for row in rows:
            try:
                saved.values[row.key] = decrypt(row.value) if row.encrypted else row.value
            except UsageError as error:
                saved.unreadable[row.key] = (
                    f"The saved {row.key} cannot be decrypted: {error}. Restore the key, or "
                    f"save the secret again with: voxarena config set {row.key}"
                )
        return saved

    def set(self, key: str, value: str) -> None:
        # Whatever would be masked is encrypted: a key, or a URL with a password in it.
        secret = masked(key, value) != value or is_secret(key)
        row = SettingRow(key=key, value=encrypt(value) if secret else value, encrypted=secret)
        with self._database.writing() as session:
            session.merge(row)

    def unset(self, key: str) -> bool:
        """Whether there was anything to remove."""
        if not self._database.exists():
            return False
        with self._database.writing() as session:
            if row := session.get(SettingRow, key):
                session.delete(row)
            return row is not None
