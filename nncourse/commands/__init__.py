"""The `nncourse` command, and the work behind each of its subcommands."""
