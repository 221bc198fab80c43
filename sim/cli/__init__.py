"""The `sim` command, a thin file for each subcommand. Each imports what it needs only when it runs."""
