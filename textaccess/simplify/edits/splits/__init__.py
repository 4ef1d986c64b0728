"""The splitting rules. Each yields the ways in which it can make two sentences of one clause."""
