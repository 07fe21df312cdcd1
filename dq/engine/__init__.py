"""Spark sessions and the DataFrame code that moves batches to kernels, within what Spark Connect allows."""
