from sqlalchemy import func, select

from webapp.store import schema


def row_counts(store):
    """A device that was shut out keeps a row with nothing but its id, which is not counted."""
    counts = {
        name: select(func.count()).select_from(t) for name, t in schema.metadata.tables.items()
    }
    counts["devices"] = counts["devices"].where(schema.devices.c.visitor.is_not(None))
    with store.reading() as db:
        return {name: db.row(count)[0] for name, count in counts.items() if name != "facts"}
