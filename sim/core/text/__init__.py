"""What every game shares for narrating play to a person."""
