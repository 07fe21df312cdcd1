"""Data quality on Spark: profile, parse and deduplicate messy descriptions."""
