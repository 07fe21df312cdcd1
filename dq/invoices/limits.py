"""How large one document may be. Past a limit it is refused before any page is read."""

MAX_PAGES = 200
MAX_PIXELS = 40_000_000  # a page; A4 at 600 dpi has 35 million
MAX_PAGE_CHARACTERS = 50_000
MAX_ROWS = 20_000
MAX_ROW_CHARACTERS = 2_000
MAX_MEGABYTES = 256
MAX_WORKBOOK_MEGABYTES = 5
