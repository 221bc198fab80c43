"""The chapter on conditions."""
