"""The ways in which a request is turned down."""

from webapp.words import Message, _


class Refusal(ValueError):
    """What was asked cannot be done. The cause is for the player, in their language."""

    def __init__(self, cause: Message, line: int = 0) -> None:
        self.cause, self.line = cause, line

    @property
    def message(self) -> Message:
        if not self.line:
            return self.cause
        return _("Line %(line)s: %(cause)s", line=str(self.line), cause=self.cause)

    def __str__(self) -> str:
        return str(self.message)


class Unreadable(Refusal):
    """Typed text does not say what it should."""


class IllegalMove(Refusal):
    """The rules do not allow this move now."""


def quoted(text: str) -> str:
    """Quote typed text for a message: cut short, and with nothing invisible in it."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text[:24])
    return f"'{shown}…'" if len(text) > 24 else f"'{shown}'"
