"""Splits that lean on tags and commas, for a sentence in whose tree the other rules find nothing."""
