"""The report on a store, as one self-contained page."""
