"""`--out-dir`: run a filter on many files, each to a file of its own."""
