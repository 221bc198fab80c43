"""States the most that a sheet may hold. The manual lists these limits."""

MEGABYTE = 1_000_000
MAX_CSV_BYTES = 5 * MEGABYTE
MAX_WORKBOOK_BYTES = 50 * MEGABYTE
"""This includes any pictures."""
MAX_XML_BYTES = 10 * MEGABYTE
"""This limits a workbook's cells and formats, once they are unpacked."""
MAX_XML_ELEMENTS = 400_000
"""A row or an empty formatted cell is one element, and a filled cell is two or three. Each takes time to read."""
MAX_XML_PARTS = 1000
MAX_WORKSHEETS = 100
MAX_ROWS = 10_000
"""Only filled rows count."""
MAX_AREA = 5_000_000
"""This counts the cells of a worksheet from A1 to the last row and column that hold a value."""
MAX_COLUMNS = 200
MAX_CELL = 200
"""This limits the characters of a cell, in a column that the game reads."""
MAX_TITLE_ROWS = 50
