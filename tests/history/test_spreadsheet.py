import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.history.spreadsheet import csv_line, spreadsheet_text


def test_names_that_a_spreadsheet_would_not_leave_alone():
    for name in ("+1", "-x", "@a", "＝1", "007", "1/2", "€5", "TRUE", "May 5", "'a"):
        assert spreadsheet_text(name) == f"'{name}"
    for name in ("Zoë", "李雷", "May", "Player 1", "🎃"):
        assert spreadsheet_text(name) == name


@pytest.mark.parametrize("name", ["a;=1+1", "a; +1", 'a;"@b', "a,=1+1", "a;b;-2"])
def test_no_separator_splits_a_name_into_a_formula(visitor, name):
    visitor.sit_down(name, game="ace-of-spades")
    visitor.play("deal")
    [row] = visitor.csv_rows()
    assert row["player"].replace("'", "") == name
    line = visitor.client.get("/history.csv").text.splitlines()[1]
    assert ',"a' in line
    for cell in next(csv.reader([line], delimiter=";")):
        assert not cell.lstrip(' "').startswith(tuple("=+-@"))


@given(st.lists(st.text('ab,;"\r\n\t '), min_size=2))
def test_any_line_reads_back(cells):
    assert list(csv.reader(io.StringIO(csv_line(cells), newline=""))) == [cells]
