"""Runs an engine over labelled lessons, and measures what it chose and drew."""
