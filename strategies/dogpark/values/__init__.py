"""These modules estimate what each thing in Dog Park is worth, in points."""
