"""The stream layer that every command shares."""
