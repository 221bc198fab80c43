"""What run.json and about.json hold. A key that ends in a question mark may be absent."""

from analysis.format.shapes import PROGRESS, Shape, count, positive, some, texts

MANIFEST = {
    "format_version": positive,
    "package_version": str,
    "rules_version": int,
    "config": {
        **texts("game", "log"),
        "players": some([str]),
        "games": count,
        "seed": int,
        "variants": [str],
        "set": {str: str},
        "probe?": {"strategy": str, "games": count},
        "cards?": {"strategy": str},
    },
    "arguments": [str],
    "rotations": positive,
    "progress": PROGRESS,
    "studies": [str],
}

_CARD_KIND = {
    **texts("kind", "title", "seen", "held?", "note"),
    "measures": {str: {"label": str, "share": bool}},
    "cards": {str: texts("name", "group", "text")},
    "shown?": {"label": str, "how": some([str])},
}
_SOLO = {
    "objectives": some({str: {"name": str, "stars": int, "requirements": {str: int}}}),
    "requirements": some({str: str}),
    "max_stars": count,
    "bands": some([int]),
    "band_keys": [str],
    "titles": {str: str},
    "scales": some({str: {**texts("column", "note"), "band_stars": some([int])}}),
}
_SHEET_CHANGES = {
    "cells": {str: texts("value", "printed")},
    "added": [str],
    "removed": [str],
    "reordered": bool,
    "copies?": {str: count},
}
ABOUT: Shape = {
    **texts("title", "credit"),
    "variants": {str: str},
    "printed": {str: str},
    "rulings": [str],
    "sheet_changes": {str: _SHEET_CHANGES},
    "not_read?": {str: [str]},
    "valued_kinds": {str: str},
    "score_parts": {str: str},
    "conditions": {str: str},
    "condition_cards": {str: {str: texts("name", "text")}},
    "card_kinds": [_CARD_KIND],
    "solo": (None, _SOLO),
}
