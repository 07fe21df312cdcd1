"""Matching kernels: keys, blocking, scoring and grouping. Nothing here imports pyspark."""
