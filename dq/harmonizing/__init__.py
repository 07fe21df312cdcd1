"""Give the spellings of one name one id and one standard form."""
