"""A folder for each game: its rules, its layout, and what the coach knows of it."""
