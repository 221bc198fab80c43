"""The searches for small edits that make unfair cards fair, and for head starts that make the seats fair."""
