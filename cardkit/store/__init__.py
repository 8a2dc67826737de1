"""What is kept in SQLite: games as logs of commands, and each player's settings and work."""
