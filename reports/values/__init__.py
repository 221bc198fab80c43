"""The chapter on values."""
