"""The ways in which the store fails."""


class StoreError(Exception):
    """The store cannot be used. The message is one line, with no password or stored value."""


class Unavailable(StoreError):
    """An outage: the database is locked, full, gone or out of reach. It may come back."""


class Fault(StoreError):
    """The database refused a statement. Trying again will not help."""


class Conflict(Exception):
    """A lost race: another request wrote first. Nothing of this one was kept."""
