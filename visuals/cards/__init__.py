"""Cards: saving them, routing and drawing their figures, showing them, and marking an attempt."""
