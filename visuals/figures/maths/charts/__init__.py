"""Draws and describes each type of chart."""
