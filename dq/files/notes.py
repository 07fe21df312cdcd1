"""Telling the user what a reader decided."""

import logging
from functools import lru_cache


@lru_cache(maxsize=256)
def note(message: str) -> None:
    """Log a warning once, though a file may be opened several times."""
    logging.getLogger("dq").warning(message)
