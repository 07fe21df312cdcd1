"""The automatic key for rows of several fields."""
