"""Strategies that users write in Python. docs/designers/plugins.md is their manual."""
