import pyarrow as pa

from dq.labeling.udf import label_udf


def test_the_udf_gives_what_the_model_gives_locally(spark, model):
    texts = ["Found a pistol", None, "Seized beer"]
    rows = spark.createDataFrame(list(enumerate(texts)), "place int, note string")
    labeled = rows.withColumn("guess", label_udf(model)("note")).orderBy("place").select("guess.*")
    assert [row.asDict() for row in labeled.collect()] == model.predict(pa.array(texts)).to_pylist()
