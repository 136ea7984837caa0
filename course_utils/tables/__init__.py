"""Read a table as people save it: CSV, plain text or xlsx. docs/own-data.md gives the rules.

`read_rows` gives text cells, `read_table` also finds the header, and `load_table` gives X and y.
Each raises `TableError`, with a message for the person who made the file.
"""

from course_utils.tables.arrays import load_table
from course_utils.tables.files import read_rows
from course_utils.tables.grid import Row, TableError
from course_utils.tables.table import Table, read_table

__all__ = ["Row", "Table", "TableError", "load_table", "read_rows", "read_table"]
