"""Column names and schemas as Spark wants them."""

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def column(name: str) -> Column:
    """The column of exactly this name, whatever dots or backticks it holds."""
    return F.col(quoted(name))


def spark_schema(schema: pa.Schema) -> StructType:
    return from_arrow_schema(schema)


def conformed(frame: DataFrame, schema: pa.Schema) -> DataFrame:
    """Exactly the schema's columns, null where the frame lacks one."""
    present = set(frame.columns)
    return frame.select(
        *[
            (column(field.name) if field.name in present else F.lit(None).cast(field.dataType)).alias(field.name)
            for field in spark_schema(schema)
        ]
    )


def neutral_names(count: int) -> list[str]:
    """Names that every engine and format accepts, to stand in for the user's."""
    return [f"column_{number}" for number in range(count)]
