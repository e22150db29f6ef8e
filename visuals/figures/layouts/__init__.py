"""Where the parts of the typed kinds go. Each layout paints on a `Canvas`."""
