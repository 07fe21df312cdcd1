import pytest

from dq.engine.session import session

pytest_plugins = ["tests.browser"]


@pytest.fixture(scope="session")
def spark():
    """Apache Spark with Delta, or Sail under DQ_ENGINE=sail."""
    return session(rows=0)
