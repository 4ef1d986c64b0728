"""Simplify English prose, split chat logs into threads, and score both."""

__version__ = "0.1.0"
