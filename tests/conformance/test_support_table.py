"""The other tests here hold each cell of the table. This one sees that none is left out."""

from pathlib import Path

from drivers import COLUMNS, support_table


def test_every_row_and_column_is_tested():
    suite = "".join(path.read_text() for path in Path(__file__).parent.glob("test_driver_*.py"))
    table = support_table()
    assert len(table) > 10
    assert [feature for feature in table if f'"{feature}"' not in suite] == []
    assert all(list(row) == list(COLUMNS.values()) for row in table.values())
