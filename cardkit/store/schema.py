"""The database's layout. Its version is the number of migrations applied; a released one never changes."""

APPLICATION_ID = 0x43_4B_49_54  # "CKIT"

MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE settings (player TEXT PRIMARY KEY, chosen TEXT NOT NULL)",
        # `start` is a saved game. The columns after `kind` summarise the commands, for lists and statistics.
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, game TEXT NOT NULL, start TEXT NOT NULL,
            kind TEXT NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL, score TEXT NOT NULL,
            moves INTEGER NOT NULL, updated REAL NOT NULL, coach_won INTEGER)""",
        "CREATE INDEX games_by_player ON games (player, game, updated)",
        """CREATE TABLE commands (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, revision INTEGER NOT NULL,
            player TEXT NOT NULL, command TEXT NOT NULL, PRIMARY KEY (game, revision)) WITHOUT ROWID""",
        """CREATE TABLE presence (
            game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL, seen REAL NOT NULL,
            PRIMARY KEY (player, game)) WITHOUT ROWID""",
    ],
]
