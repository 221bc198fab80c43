"""The chapter on suggested edits."""
