"""What `geometry` and `plane` are made of. A point is a complex number, with y upward.

Only `solver/` needs numpy, and it is imported when a figure is first solved.
"""
