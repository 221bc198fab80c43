"""The most that a sheet may hold. docs/reference/sheets.md lists these."""

MEGABYTE = 1_000_000
MAX_CSV_BYTES = 5 * MEGABYTE
MAX_WORKBOOK_BYTES = 50 * MEGABYTE
"""Pictures included."""
MAX_XML_BYTES = 10 * MEGABYTE
"""A workbook's cells and formats, unpacked."""
MAX_XML_ELEMENTS = 400_000
"""A row or an empty formatted cell is one, and a filled cell two or three. Reading takes a time for each."""
MAX_XML_PARTS = 1000
MAX_WORKSHEETS = 100
MAX_ROWS = 10_000
"""Filled ones."""
MAX_AREA = 5_000_000
"""The cells of a worksheet, from A1 to the last row and column that hold a value."""
MAX_COLUMNS = 200
MAX_CELL = 200
"""Characters, in a column that the game reads."""
MAX_TITLE_ROWS = 50
