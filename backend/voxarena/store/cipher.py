"""Encryption of saved secrets. The key stays outside the workdir, which gets shared."""

import base64
import hashlib
import os
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock
from platformdirs import user_config_path

from voxarena.core.errors import FileError, UsageError
from voxarena.store.atomic import write_atomically

KEY_VARIABLE = "VOXARENA_SECRET_KEY"


def key_file() -> Path:
    return user_config_path("voxarena", appauthor=False) / "secret.key"


def encrypt(secret: str) -> str:
    if not _key_in_environment():
        _create_key_file()
    return _fernet().encrypt(secret.encode()).decode()


def decrypt(token: str) -> str:
    try:
        return _fernet().decrypt(token.encode()).decode()
    except InvalidToken:
        source = KEY_VARIABLE if _key_in_environment() else key_file()
        raise UsageError(f"it was encrypted with another key than the one in {source}") from None


def _key_in_environment() -> bytes:
    return os.fsencode(os.environ.get(KEY_VARIABLE, "").strip())


def _fernet() -> Fernet:
    if key := _key_in_environment():
        try:
            return Fernet(key)
        except ValueError:
            stretched = hashlib.scrypt(key, salt=b"voxarena", n=2**14, r=8, p=1, dklen=32)
            return Fernet(base64.urlsafe_b64encode(stretched))
    path = key_file()
    try:
        return Fernet(path.read_bytes().strip())
    except OSError as error:
        raise FileError(path, f"the key file cannot be read ({error.strerror})") from None
    except ValueError:
        raise FileError(path, "the key file is damaged (delete it to start a new one)") from None


def _create_key_file() -> None:
    path = key_file()
    try:
        if path.exists():
            return
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Two first commands must not each make a key: one's secret would be lost.
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_atomically(path, Fernet.generate_key().decode() + "\n", mode=0o600)
    except OSError as error:
        cause = f"cannot be created: {error.strerror}. Set {KEY_VARIABLE} instead"
        raise FileError(path, cause) from error
