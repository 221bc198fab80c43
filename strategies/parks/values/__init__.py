"""These modules estimate what each thing in PARKS is worth, in points."""
