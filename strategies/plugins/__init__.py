"""Strategies that users write in Python. docs/plugins.md is their manual."""
