"""What a local Spark runs in place of pyspark.daemon, so that Python workers start warm.

Spark puts zipped copies of pyspark on the path. They have no bytecode, and every task reads their indexes again.
"""

import gc
import sys
from importlib import import_module

if __name__ == "__main__":
    sys.path[:] = [entry for entry in sys.path if not entry.endswith((".zip", ".jar"))]
    sys.path_importer_cache.clear()
    # Imported once, before the daemon forks its workers.
    for module in ("pandas", "dq.resolution.pipeline", "dq.engine.file_exchange"):
        import_module(module)
    daemon = import_module("pyspark.daemon")
    gc.freeze()  # it collects garbage after every task
    daemon.manager()
