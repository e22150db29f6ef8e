"""Visual aids: finding, drawing, reviewing and placing figures."""
