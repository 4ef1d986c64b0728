"""The grid of the thesis's Tables 2.1 and 2.2."""
