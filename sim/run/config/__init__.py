"""Reads and writes configs."""
