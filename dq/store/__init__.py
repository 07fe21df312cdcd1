"""The store: its Delta tables, and the operations that change them."""
