"""Rewriting by choice among several candidates: `--edit`, `--strict`, `--grade` and `--candidates`."""
