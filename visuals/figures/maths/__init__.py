"""What the maths figures share. Modules that need numpy or lark are imported only when one is drawn."""
