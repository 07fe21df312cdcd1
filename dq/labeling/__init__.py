"""Labeling text with few answers: a person labels the most informative texts, and a model the rest."""
