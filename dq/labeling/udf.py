"""A saved labeling model on Spark."""

from collections.abc import Callable

import pandas as pd
import pyarrow as pa
from pyspark.sql import Column
from pyspark.sql.functions import pandas_udf

from dq.labeling.model import Model


def label_udf(model: Model) -> Callable[[Column | str], Column]:
    """A pandas UDF from text to `labels` (an array) and their `confidence`. Both are null for a blank text."""

    def predict(texts: pd.Series) -> pd.DataFrame:
        return model.predict(pa.array(texts.astype("string"), pa.string())).to_pandas()

    return pandas_udf(predict, "labels array<string>, confidence double")  # type: ignore[call-overload]
