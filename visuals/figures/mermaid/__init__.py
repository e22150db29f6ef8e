"""Mermaid.js on the server: running it, styling it, repairing its source and describing it."""
