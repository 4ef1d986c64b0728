"""Controllable sentence simplification (Srivatsa 2023, chapter 2)."""
