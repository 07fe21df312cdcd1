"""What a table holds: quick stats, extremes, character patterns and phrases, with the rows behind each."""
