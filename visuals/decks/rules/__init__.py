"""Plans a deck with no model, from a source's headings, figures and sentences. It words nothing itself but goals."""
