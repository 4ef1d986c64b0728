"""Recipes that make model folders. They need the `train` extra."""
