"""JSON is stored as text, which both kinds of database can search."""

from typing import Any

import msgspec


def _as_builtin(value: object) -> float | str:
    """NumPy's floats and Jinja's strings are subclasses, which msgspec leaves to its caller."""
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return str(value)
    raise NotImplementedError


_encode = msgspec.json.Encoder(enc_hook=_as_builtin).encode
from_json = msgspec.json.Decoder().decode


def to_json(value: Any) -> str:
    return _encode(value).decode()
