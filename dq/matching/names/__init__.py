"""The key for one column of names: companies, institutions, people."""
