"""Benchmarks, and the invented data that some of them and the tests share."""
