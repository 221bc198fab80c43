"""Measurements of speed and strength. Run them from the project folder, on an idle machine."""
