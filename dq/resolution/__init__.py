"""The main job, as steps on buckets of Arrow data. Nothing here imports pyspark."""
