"""The automatic key for free text: supplier descriptions and product titles."""
