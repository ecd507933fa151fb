"""The save: one SQLite file, its backups, and the small files around it."""
