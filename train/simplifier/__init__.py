"""The recipe behind `ta train simplifier`."""
