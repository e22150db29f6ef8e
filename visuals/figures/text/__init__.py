"""Setting text: fonts, line breaks and inline maths."""
