"""The chapter on solo."""
