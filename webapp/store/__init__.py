"""The witness and the history: the only user of SQLAlchemy. It takes and gives plain data."""

from webapp.store.engine.database import Db, Store
from webapp.store.errors import Conflict, Fault, StoreError, Unavailable

__all__ = ["Conflict", "Db", "Fault", "Store", "StoreError", "Unavailable"]
