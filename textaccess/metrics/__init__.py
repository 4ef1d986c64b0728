"""Scores for simplifications and for threads."""
