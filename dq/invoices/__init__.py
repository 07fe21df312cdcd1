"""Scanned invoices, checked and repaired by their own redundancy."""
