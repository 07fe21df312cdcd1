from textwrap import dedent

import pyarrow as pa
import pytest

from dq.parsing.parser import load_parser


@pytest.fixture(scope="session")
def parser():
    return load_parser()


@pytest.fixture(scope="session")
def read(parser):
    """One description's columns and attributes, as one dict."""

    def read_one(text, by=parser):
        (row,) = by.parse(pa.array([text], pa.string())).to_pylist()
        return row | dict(row["attributes"])

    return read_one


@pytest.fixture(scope="session")
def conflicts(parser, read):
    def between(first, second):
        one, other = read(first), read(second)
        return {name for name in parser.identifying & one.keys() & other.keys() if one[name] != other[name]}

    return between


@pytest.fixture
def pack(tmp_path):
    def write(content, name="mine.yaml"):
        (tmp_path / name).write_text(dedent(content), "utf-8")
        return tmp_path / name

    return write
