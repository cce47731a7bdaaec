from sqlalchemy import func, select

from webapp.store import schema


def row_counts(store):
    with store.reading() as db:
        tables = schema.metadata.tables.items()
        return {
            name: db.row(select(func.count()).select_from(t))[0]
            for name, t in tables
            if name != "facts"
        }
