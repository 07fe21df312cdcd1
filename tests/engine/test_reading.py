import datetime

import pytest
from chispa import assert_df_equality

from dq.engine.reading import name_of, read_input
from dq.engine.session import is_our_sail
from dq.errors import InputError
from dq.files.options import ReadOptions


@pytest.fixture
def typed(spark):
    rows = [("007", 12345678901.0, datetime.date(2024, 3, 1)), ("NA", None, None)]
    return spark.createDataFrame(rows, "id string, cost double, day date")


@pytest.fixture
def as_typed(spark):
    return spark.createDataFrame(
        [("007", "12345678901", "2024-03-01"), ("NA", None, None)], "id string, cost string, day string"
    )


@pytest.fixture
def jvm(spark):
    if is_our_sail(spark):
        pytest.skip("Sail has no JDBC drivers and no binaryFile source")
    return spark


def reads_as(spark, location, expected, **options):
    with read_input(spark, location, ReadOptions(**options)) as frame:
        assert_df_equality(frame, expected, ignore_row_order=True, ignore_nullable=True)


@pytest.mark.parametrize("kind", ["parquet", "delta"])
def test_a_typed_table_is_the_same_text_by_path_and_by_uri(spark, typed, as_typed, tmp_path, kind):
    typed.write.format(kind).save(str(path := tmp_path / f"items.{kind}"))
    reads_as(spark, path, as_typed)
    reads_as(spark, path.as_uri(), as_typed)


def test_a_catalog_table_is_read_by_name(spark, typed, as_typed):
    typed.write.format("parquet").mode("overwrite").saveAsTable("default.typed_items")
    reads_as(spark, "default.typed_items", as_typed)


def test_a_missing_table_gets_one_line(spark):
    with pytest.raises(InputError, match=r"^nothing cannot be read: [^\n]*$"), read_input(spark, "default.nothing"):
        pass


def test_a_text_file_at_a_uri_goes_through_our_reader(jvm, tmp_path):
    (file := tmp_path / "items.csv").write_text("Price list\n\nid;Größe\n007;1,5\n8;2\n", encoding="windows-1252")
    expected = jvm.createDataFrame([("007", "1,5"), ("8", "2")], ["id", "Größe"])
    reads_as(jvm, file.as_uri(), expected, encoding="windows-1252")
    with pytest.raises(InputError, match="--encoding"):
        reads_as(jvm, file.as_uri(), expected)


def test_a_jdbc_table_is_read_and_its_password_is_never_shown(jvm, typed, as_typed):
    typed.coalesce(1).write.jdbc("jdbc:derby:memory:erp;create=true", "items")
    reads_as(jvm, "jdbc:derby:memory:erp#items", as_typed)
    with pytest.raises(InputError) as refusal:
        reads_as(jvm, "jdbc:derby:memory:none;user=u;password=secret#items", as_typed)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "location", ["data/items.CSV.gz", "items/*.csv", "s3://bucket/items/", "main.erp.items", "jdbc:x:y#items"]
)
def test_an_input_is_named_after_its_file_or_table(location):
    assert name_of(location) == "items"
