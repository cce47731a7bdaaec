"""These are the ways in which a request is turned down. Each message is meant for the player."""


class Refusal(ValueError):
    """What was asked cannot be done."""


class Unreadable(Refusal):
    """Typed text does not say what it should."""


class IllegalMove(Refusal):
    """The rules do not allow this move now."""


def quoted(text: str) -> str:
    """Quote typed text for a message: cut short, and with nothing invisible in it."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:24])
    return f"'{shown}…'" if len(text) > 24 else f"'{shown}'"
