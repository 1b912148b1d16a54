"""Limits far above a long thesis, which keep one file from taking a run's time or memory."""

MEGABYTE = 2**20
MAX_BYTES = 256 * MEGABYTE
MAX_TEXT_BYTES = 32 * MEGABYTE  # For every format but PDF, whose bulk is its images.
MAX_PAGES = 3000
MAX_CHARACTERS = 8_000_000  # In a PDF.
MAX_NESTING = 100
MAX_COLUMNS = 500
