"""The component tables of PARKS: their columns, their checks, and packing them for compiled code."""
