"""The `sim` program. Each subcommand parses its arguments, calls its function in `sim.commands`, and prints.

A subcommand imports that function only when it runs, so that `sim --help` is fast.
"""
