"""The chapter on probe."""
