"""Failures that come of how someone else's session was set up, as messages that say what to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from dq.errors import DqError, SetupError

_NO_DELTA = re.compile(
    r"Failed to find the data source: delta|DELTA_CONFIGURE_SPARK_SESSION|Cannot find catalog plugin class.*Delta"
)
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(\w+)")
_CONFLICT = re.compile(
    r"DELTA_CONCURRENT|Concurrent\w+Exception|DELTA_(PROTOCOL|METADATA)_CHANGED|(Protocol|Metadata)ChangedException"
    r"|ALREADY_EXISTS|PATH_EXISTS|NON_EMPTY_LOCATION|already exists|(?i:concurrent transaction|commit conflict)"
)


@contextmanager
def setup_explained() -> Iterator[None]:
    try:
        yield
    except DqError:
        raise
    except Exception as error:
        if _NO_DELTA.search(said := str(error)):
            raise SetupError(
                'This Spark session cannot use Delta tables. Under spark-submit, add --jars "$(dq jars)". A session '
                "or Connect server that you start yourself needs those JARs and two settings: `dq jars --settings` "
                "prints all three."
            ) from None
        if missing := _NO_MODULE.search(said):
            raise SetupError(
                f"The executors' Python has no module {missing[1]}. Install dq's wheel on every worker, and set "
                "PYSPARK_PYTHON to the Python that has it."
            ) from None
        raise


def is_conflict(error: Exception) -> bool:
    """Whether a write failed, committing nothing, because another came first."""
    return bool(_CONFLICT.search(str(error)))


def first_line(error: Exception) -> str:
    return str(getattr(error, "java_exception", error)).strip().partition("\n")[0]
