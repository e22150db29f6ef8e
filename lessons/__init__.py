"""Courses and lessons, their text, the gateway to the model, and jobs."""
