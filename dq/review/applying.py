"""Applying the decisions in the background, while people go on answering."""

import logging
import time
from copy import copy
from threading import Lock, Thread
from typing import Any

from dq.errors import DqError, needs_extra
from dq.store.store import Store

STAGES = ["start", "check", "parse", "block", "score", "group", "queue", "write", "publish"]


class Applier:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, Lock()
        self._status: dict[str, Any] = {"running": False}
        self._began = 0.0

    def status(self) -> dict[str, Any]:
        return self._status | {"seconds": round(time.monotonic() - self._began)}

    def start(self) -> None:
        with self._lock:
            if not self._status["running"]:
                self._began, self._status = time.monotonic(), {"running": True, "stage": "start", "share": 0}
                # An operation survives being killed at any point, so stopping the server need not wait for it.
                Thread(target=self._apply, daemon=True).start()

    def _apply(self) -> None:
        store = copy(self._store)
        vars(store).pop("tables", None)  # open tables are not to be shared between threads
        try:
            with needs_extra("spark"):
                from dq.store.deduplicating import apply
            summary = apply(store, self._reach)
            self._status = {"running": False, "counts": summary.counts}
        except Exception as error:
            if not isinstance(error, DqError):
                logging.getLogger(__name__).exception("The decisions could not be applied.")
            self._status = {"running": False, "error": str(error).strip()[:600] or type(error).__name__}

    def _reach(self, stage: str) -> None:
        share = STAGES.index(stage) / len(STAGES) if stage in STAGES else 0
        self._status = {"running": True, "stage": stage, "share": max(share, self._status["share"])}
