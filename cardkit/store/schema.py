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
    [
        "CREATE TABLE classes (id TEXT PRIMARY KEY, name TEXT NOT NULL)",
        # `id` is the school's. The code is kept as it is, so that slips can be printed again.
        """CREATE TABLE students (
            player TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
            id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, code TEXT NOT NULL UNIQUE)""",
        "CREATE INDEX students_by_class ON students (class)",
        """CREATE TABLE sign_ins (
            browser TEXT PRIMARY KEY, player TEXT NOT NULL REFERENCES students ON DELETE CASCADE)""",
        "CREATE TABLE teacher_key (digest TEXT NOT NULL)",
        "CREATE TABLE teacher_sign_ins (browser TEXT PRIMARY KEY, until REAL NOT NULL)",
        "CREATE TABLE wrong_codes (source TEXT NOT NULL, at REAL NOT NULL)",
        # `record` is versioned JSON, and holds the secret from which each student's deals come.
        """CREATE TABLE assignments (
            id TEXT PRIMARY KEY, class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE, record TEXT NOT NULL)""",
        # A task that has been begun: the moves of the try so far, or the id of the student's table for two.
        """CREATE TABLE begun (
            assignment TEXT NOT NULL, task INTEGER NOT NULL, player TEXT NOT NULL, state TEXT NOT NULL,
            updated REAL NOT NULL, PRIMARY KEY (assignment, task, player)) WITHOUT ROWID""",
    ],
    [
        # `result` summarises `moves` and `answer`, for the course map. Marks come from replaying them.
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER,
            moves TEXT NOT NULL, answer TEXT NOT NULL, help INTEGER NOT NULL, result TEXT NOT NULL,
            made REAL NOT NULL, assignment TEXT)""",
        "CREATE INDEX attempts_by_player ON attempts (player, exercise)",
        "CREATE INDEX attempts_by_assignment ON attempts (assignment)",
    ],
    [
        # `review` is versioned JSON. It goes when its game does.
        "CREATE TABLE reviews (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT NOT NULL)",
    ],
    [
        # The moves of a try in a lesson or drill. `start` is a digest of the position that they were made from.
        """CREATE TABLE unfinished (
            player TEXT NOT NULL, exercise TEXT NOT NULL, number INTEGER, assignment TEXT,
            start TEXT NOT NULL, moves TEXT NOT NULL, updated REAL NOT NULL)""",
        "CREATE INDEX unfinished_by_player ON unfinished (player, exercise)",
        """CREATE TABLE lab_results (
            id INTEGER PRIMARY KEY, player TEXT NOT NULL, step TEXT NOT NULL,
            shapes TEXT NOT NULL, height REAL NOT NULL, description TEXT NOT NULL, caption TEXT NOT NULL)""",
        "CREATE INDEX lab_results_by_player ON lab_results (player, step)",
        # Browsers that have used a server which no other machine could reach.
        "CREATE TABLE own_browsers (player TEXT PRIMARY KEY)",
    ],
    [
        # The tries in hand-in files. `made` is by the student's clock, and `collected` by this machine's.
        """CREATE TABLE handed_tries (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
            player TEXT NOT NULL, variant INTEGER NOT NULL, task INTEGER NOT NULL, moves TEXT NOT NULL,
            answer TEXT NOT NULL, help INTEGER NOT NULL, only_help INTEGER NOT NULL, made REAL NOT NULL,
            moment REAL NOT NULL, collected REAL NOT NULL,
            UNIQUE (assignment, player, variant, task, moves, answer, help, only_help, made))""",
        # Where the teacher's static site is.
        "CREATE TABLE site (address TEXT NOT NULL)",
        # On a site: work that came by link, packed, and each student who does it there. Their tries are attempts.
        "CREATE TABLE homework (id TEXT PRIMARY KEY, work TEXT NOT NULL, opened REAL NOT NULL)",
        """CREATE TABLE homework_copies (
            homework TEXT NOT NULL REFERENCES homework ON DELETE CASCADE, player TEXT PRIMARY KEY,
            student TEXT NOT NULL, began_as TEXT NOT NULL, saved TEXT NOT NULL)""",
    ],
    [
        # Exercises made on the board. `exercise` is versioned JSON.
        """CREATE TABLE own_exercises (
            id TEXT PRIMARY KEY, player TEXT NOT NULL, exercise TEXT NOT NULL, updated REAL NOT NULL)""",
        # Handed-in players, each with what it did when it was run. `record` is versioned JSON.
        """CREATE TABLE programs (
            id INTEGER PRIMARY KEY, assignment TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
            player TEXT NOT NULL, record TEXT NOT NULL, collected REAL NOT NULL)""",
    ],
]
