"""PARKS (first edition), with the Nightfall expansion."""
