"""Making any SVG safe, and reading what it shows."""
