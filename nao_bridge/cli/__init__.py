"""The `nao-dialogue` command: one module a subcommand."""
