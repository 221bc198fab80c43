"""The search for small edits that make unfair cards fair."""
