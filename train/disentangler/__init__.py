"""The recipe behind `ta train disentangler`."""
