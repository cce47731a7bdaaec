"""Settings, read from the environment. docs/hosting.md lists them."""

from __future__ import annotations

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_data_path

_FLAGS = dict.fromkeys(("1", "yes", "true", "on"), True) | dict.fromkeys(
    ("", "0", "no", "false", "off"), False
)


class ConfigError(Exception):
    """The site cannot start as it is set up. The message is one line."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)
    old_secret_keys: tuple[str, ...] = field(default=(), repr=False)
    proxies: int = 0
    https: bool = False
    hosts: tuple[str, ...] = ()
    rate_store: str = field(default="memory://", repr=False)


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    """Also makes the data folder and the secret key, if they are needed and missing."""
    proxies = _value(environ, "PROXIES") or "0"
    if not proxies.isdecimal():
        raise ConfigError(f"UPCARD_PROXIES is a count of proxies, such as 1, not {proxies!r}.")
    https = _value(environ, "HTTPS")
    if https.lower() not in _FLAGS:
        raise ConfigError(f"UPCARD_HTTPS is yes or no, not {https!r}.")
    folder, key = data_folder(environ), _value(environ, "SECRET_KEY")
    try:
        if not (key and _value(environ, "DATABASE_URL")):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            key = _kept_key(folder, key)
    except OSError as error:
        raise ConfigError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set UPCARD_DATA_DIR to a folder you can write to."
        ) from None
    return Settings(
        database_url=database_url(environ),
        secret_key=key,
        old_secret_keys=_values(environ, "OLD_SECRET_KEYS"),
        proxies=int(proxies),
        https=_FLAGS[https.lower()],
        hosts=_values(environ, "HOSTS"),
        rate_store=_value(environ, "RATE_STORE") or "memory://",
    )


def data_folder(environ: Mapping[str, str] = os.environ) -> Path:
    chosen = _value(environ, "DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("upcard", False)


def database_url(environ: Mapping[str, str] = os.environ) -> str:
    file = data_folder(environ) / "upcard.sqlite3"
    return _value(environ, "DATABASE_URL") or f"sqlite:///{quote(str(file))}"


def _kept_key(folder: Path, given: str) -> str:
    """The given key, or else the folder's. Either way, this proves the folder can be written."""
    file = folder / "secret_key"
    with tempfile.TemporaryDirectory(dir=folder, prefix=".key-") as scratch:
        if given:
            return given
        if not file.exists():
            draft = Path(scratch, "key")
            draft.touch(0o600)
            with draft.open("w") as out:
                out.write(secrets.token_hex(32))
                out.flush()
                os.fsync(out.fileno())
            # A link appears whole, and only once, so workers that start together get one key.
            with suppress(FileExistsError):
                os.link(draft, file)
    key = file.read_text("utf-8-sig", "replace").strip()
    if not key:
        raise ConfigError(f"The key file {file} is empty. Restore it, or delete it for a new key.")
    return key


def _value(environ: Mapping[str, str], name: str) -> str:
    return environ.get(f"UPCARD_{name}", "").strip()


def _values(environ: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _value(environ, name).split(","))))
