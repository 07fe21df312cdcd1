"""Explaining a store's matches, measuring them against the truth, and learning from labelled pairs."""
