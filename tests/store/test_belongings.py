from webapp.store import belongings, schema

NOBODYS = {"edges", "facts", "jobs", "simulations"}
OF_A_ROOM = {"rooms", "members", "challenges"}
THROUGH_ANOTHER = {"codes", "import_parts"}  # a device's, and an import's


def test_every_table_is_listed_once_by_the_column_that_names_its_owner():
    by_column = {
        "visitor": [*belongings.OF_A_HISTORY, *belongings.IN_USE],
        "player": belongings.OF_A_PLAYER,
        "round_id": belongings.OF_A_ROUND,
    }
    listed = [table.name for tables in by_column.values() for table in tables]
    unowned = NOBODYS | OF_A_ROOM | THROUGH_ANOTHER
    assert sorted([*listed, *unowned]) == sorted(schema.metadata.tables)
    for column, tables in by_column.items():
        assert all(column in table.c for table in tables)
        assert not any(column in schema.metadata.tables[name].c for name in unowned)


def test_an_export_has_every_kind_of_training(visitor):
    visitor.open("/train")
    export = visitor.export()
    assert {*export["training"], "bests"} == set(belongings.TRAINING) and "bests" in export
