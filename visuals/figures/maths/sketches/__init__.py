"""Lays out and draws graphs that have shapes but no numbers."""
