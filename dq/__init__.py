"""Data quality on Spark: profile, parse and deduplicate messy descriptions.

Each name is imported on first use, so that `import dq` needs no pyspark and the command starts at once.
"""

from importlib import import_module
from typing import Any

_PUBLIC = {
    "dq.errors": "DqError InputError SetupError",
    "dq.engine.session": "session",
    "dq.files.options": "ReadOptions",
    "dq.store.store": "Store",
    "dq.store.batch": "Input",
    "dq.store.adding": "run",
    "dq.store.combining": "combine",
    "dq.store.matching": "match",
    "dq.store.lookup": "lookup",
    "dq.store.changes": "changes",
    "dq.store.editing": "insert update delete rollback",
    "dq.store.deciding": "accept keep split merge undo decisions",
    "dq.store.deduplicating": "deduplicate apply",
    "dq.store.keys": "stored_key set_key",
    "dq.store.journal": "history",
    "dq.store.export": "export view",
    "dq.evaluation.explaining": "explain",
    "dq.evaluation.evaluating": "evaluate",
    "dq.evaluation.learning": "learn",
    "dq.evaluation.suggesting": "suggest",
    "dq.reporting.report": "run_report",
    "dq.review.sheet": "queue_out",
    "dq.review.sheet_answers": "queue_in",
    "dq.files.read": "read_table",
    "dq.files.write": "write_table",
    "dq.parsing.frames": "parse",
    "dq.parsing.coverage": "coverage",
    "dq.profiling.profile": "profile",
    "dq.harmonizing.frames": "harmonize",
    "dq.labeling.model": "load_model",
    "dq.powerbi.report": "open_report",
    "dq.invoices.repair": "repair_invoice",
    "dq.invoices.loading": "load_invoices",
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names.split()}

__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'dq' has no attribute '{name}'")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
