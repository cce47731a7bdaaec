"""The witness and the history: the only user of SQLAlchemy. It takes and gives plain data."""

from webapp.store.database import Conflict, Db, Store, StoreError, Unavailable

__all__ = ["Conflict", "Db", "Store", "StoreError", "Unavailable"]
