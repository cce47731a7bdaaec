from sqlalchemy import func, select

from webapp.store import schema


def row_counts(store):
    """The daily sweep is not counted, nor the bare id that a device keeps once it is shut out."""
    counts = {
        name: select(func.count()).select_from(t) for name, t in schema.metadata.tables.items()
    }
    counts["devices"] = counts["devices"].where(schema.devices.c.visitor.is_not(None))
    counts["jobs"] = counts["jobs"].where(schema.jobs.c.kind != "sweep")
    with store.reading() as db:
        return {name: db.row(count)[0] for name, count in counts.items() if name != "facts"}
