"""Checks that a simplification still says what its source says."""
