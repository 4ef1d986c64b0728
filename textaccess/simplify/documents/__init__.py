"""Whole documents: find their prose, and put it back in their layout."""
