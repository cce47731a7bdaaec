"""The store keeps tables, histories and training.

It alone uses SQLAlchemy, and deals in plain data.
"""

from webapp.store.engine.database import Db, Store
from webapp.store.errors import Conflict, Fault, StoreError, Unavailable

__all__ = ["Conflict", "Db", "Fault", "Store", "StoreError", "Unavailable"]
