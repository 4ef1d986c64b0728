"""The `ta` command. Each module parses its options, calls the library and prints."""
