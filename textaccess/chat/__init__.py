"""Chat logs: reading them, and splitting them into threads (Srivatsa 2023, chapters 3 and 5)."""
