class StoreError(Exception):
    """The store cannot be used. The message is one line, with no password or stored value."""


class Unavailable(StoreError):
    """The database is locked, full, gone or out of reach. It may come back."""


class Fault(StoreError):
    """The database refused a statement. Trying again will not help."""


class Conflict(Exception):
    """Another request wrote first, so nothing of this one was kept."""
