"""Scores the earlier messages that a message may answer. Training and inference share all of it."""
