"""What each subcommand does. `swarmlab.cli` imports only the one that is called."""
