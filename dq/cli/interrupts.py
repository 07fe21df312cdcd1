"""Ctrl-C ends a command soon, and with no traceback."""

import logging
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_SECONDS_TO_EXIT = 3


@contextmanager
def interruptible() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread() or (
        signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    interrupted = threading.Event()

    def interrupt(number: int, frame: FrameType | None) -> None:
        interrupted.set()
        logging.getLogger().addFilter(lambda record: False)  # py4j logs a traceback there
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except SystemExit as exit:
        if interrupted.is_set() and exit.code:
            # The command has tidied up. Spark Connect's exit hook may wait for good on a query that was cut short.
            last_resort = threading.Timer(_SECONDS_TO_EXIT, os._exit, [exit.code])
            last_resort.daemon = True
            last_resort.start()
        raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
