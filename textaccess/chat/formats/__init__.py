"""A module for each chat format. `registry` lists them."""
