#!/usr/bin/env python
"""The same commands as `pictus`."""

from school.cli import main

if __name__ == "__main__":
    main()
