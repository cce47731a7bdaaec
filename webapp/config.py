"""The settings, from the environment. They are listed in docs/hosting.md."""

from __future__ import annotations

import os
import re
import secrets
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from urllib.parse import quote, urlsplit

from platformdirs import user_data_path

LARGEST_BODY = 1024 * 1024
# Each rate is for one address, which may be a class of sixty. UPCARD_RATE_TABLES and so on replace
# them.
RATES = {
    "tables": "600/minute;6000/hour",
    "friends": "120/minute;600/hour",
    "calculator": "1200/minute",
    "charts": "120/minute",
    "lab": "60/minute;600/hour",
    "links": "300/minute;3000/hour",
    "guesses": "30/minute",
    "passwords": "20/minute;200/hour",
    "imports": "60/minute;240/hour",
}
KEY_FILE, OLD_KEYS_FILE = "secret_key", "old_secret_keys"  # in the data folder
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
    rates: Mapping[str, str] = field(default_factory=RATES.copy)
    prefix: str = ""
    key_is_new: bool = False  # made by this start, as none was found
    listens_widely: bool = False  # known only under `upcard serve`: on every network interface
    password: str = field(default="", repr=False)
    in_container: bool = False  # whose own addresses no other device can reach


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    """Read the settings, and make the data folder and the secret key if they are needed."""
    proxies = _value(environ, "PROXIES") or "0"
    if not proxies.isdecimal():
        raise ConfigError(f"UPCARD_PROXIES is a count of proxies, such as 1, not {proxies!r}.")
    https, in_container = _flag(environ, "HTTPS"), _flag(environ, "CONTAINER")
    folder, key = data_folder(environ), _value(environ, "SECRET_KEY")
    key_is_new = False
    try:
        if not (key and _value(environ, "DATABASE_URL")):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()  # proves that it can be written
        if not key:
            key_is_new = _make_key_file(folder / KEY_FILE)
    except OSError as error:
        raise ConfigError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set UPCARD_DATA_DIR to a folder you can write to."
        ) from None
    key, *old_keys = secret_keys(environ)
    return Settings(
        database_url=database_url(environ),
        secret_key=key,
        old_secret_keys=tuple(old_keys),
        proxies=int(proxies),
        https=https,
        hosts=_hosts(_values(environ, "HOSTS")),
        rate_store=_value(environ, "RATE_STORE") or "memory://",
        rates={name: _value(environ, f"RATE_{name.upper()}") or RATES[name] for name in RATES},
        prefix=_prefix(_value(environ, "PREFIX") or environ.get("SCRIPT_NAME", "")),
        key_is_new=key_is_new,
        password=_value(environ, "PASSWORD"),
        in_container=in_container,
    )


def secret_keys(environ: Mapping[str, str] = os.environ) -> list[str]:
    """Give the secret key, and then any older ones that are still accepted. None is made here."""
    folder, old = data_folder(environ), _values(environ, "OLD_SECRET_KEYS")
    if key := _value(environ, "SECRET_KEY"):
        return [key, *old]
    try:
        if not old and (folder / OLD_KEYS_FILE).exists():  # a complete backup brought them
            old = tuple(_read_key_file(folder / OLD_KEYS_FILE).splitlines())
        return [_read_key_file(folder / KEY_FILE), *old]
    except OSError as error:
        raise ConfigError(
            f"Cannot read the secret key {error.filename}: {error.strerror}."
        ) from None


def data_folder(environ: Mapping[str, str] = os.environ) -> Path:
    chosen = _value(environ, "DATA_DIR")
    try:
        return Path(chosen).expanduser().absolute() if chosen else user_data_path("upcard", False)
    except RuntimeError:
        raise ConfigError(
            f"UPCARD_DATA_DIR is {chosen!r}, but that home folder is not known. Give a full path."
        ) from None


def database_url(environ: Mapping[str, str] = os.environ) -> str:
    file = data_folder(environ) / "upcard.sqlite3"
    return _value(environ, "DATABASE_URL") or f"sqlite:///{quote(str(file))}"


def host_name(address: str) -> str:
    """Give a host in lower-case ASCII, with no scheme, port or brackets. A bad one is empty."""
    if address.count(":") > 1 and "[" not in address and "/" not in address:
        address = f"[{address}]"
    try:
        name = urlsplit(address if "://" in address else f"//{address}").hostname or ""
        name = name.rstrip(".").encode("idna").decode()
    except ValueError:
        return ""
    return name if re.fullmatch(r"[\w.:-]+", name) else ""


def _hosts(typed: tuple[str, ...]) -> tuple[str, ...]:
    """Read the allowed hosts.

    A leading dot includes subdomains, and an empty list allows any host.
    """
    hosts = []
    for entry in (word for text in typed for word in text.split()):
        if entry == "*":
            return ()
        bare = re.sub(r"^(\w+://)?\*?\.", "", entry)
        if not (name := host_name(bare)):
            raise ConfigError(f"UPCARD_HOSTS has {entry!r}, which is not a host name.")
        hosts.append(name if bare == entry else f".{name}")
    return tuple(hosts)


def _prefix(typed: str) -> str:
    prefix = f"/{typed.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
        raise ConfigError(f"UPCARD_PREFIX is a path, such as /upcard, not {typed!r}.")
    return prefix


def _make_key_file(file: Path) -> bool:
    """Make the key file, and say whether it is new.

    Of servers that start together, only one makes it.
    """
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return False
    try:
        with os.fdopen(descriptor, "wb", buffering=0) as out:
            out.write(secrets.token_hex(32).encode())
            os.fsync(descriptor)
    except OSError:
        file.unlink()
        raise
    return True


def _read_key_file(file: Path) -> str:
    for _ in range(20):  # another server may have made it a moment ago, and be about to write
        if key := file.read_text("utf-8-sig", "replace").strip():
            return key
        time.sleep(0.05)
    raise ConfigError(f"The key file {file} is empty. Restore it, or delete it for a new key.")


def _value(environ: Mapping[str, str], name: str) -> str:
    return environ.get(f"UPCARD_{name}", "").strip()


def _flag(environ: Mapping[str, str], name: str) -> bool:
    if (typed := _value(environ, name)).lower() not in _FLAGS:
        raise ConfigError(f"UPCARD_{name} is yes or no, not {typed!r}.")
    return _FLAGS[typed.lower()]


def _values(environ: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _value(environ, name).split(","))))


def require_numpy() -> None:
    """Stop with the cause if NumPy does not load, since every round of blackjack would fail."""
    try:
        import_module("numpy")
    except (ImportError, RuntimeError) as error:
        cause = " ".join(str(error).split())[-200:]
        raise ConfigError(
            "NumPy does not load, and blackjack needs it. Its newer builds need an x86-64-v2 "
            'processor: in a virtual machine, set the CPU type to "host", or else run '
            f'pip install "numpy<2.4". It said: {cause}'
        ) from None
