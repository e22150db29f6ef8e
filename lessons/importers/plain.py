"""Plain text."""

from .markdown import read

__all__ = ["read"]
