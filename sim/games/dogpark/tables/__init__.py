"""The component tables of Dog Park: their columns, their checks, and packing them for compiled code."""
