"""The wallpass command: one module for each subcommand."""
