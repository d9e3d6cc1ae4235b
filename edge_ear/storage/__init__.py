"""SQLite, keys and migrations. Nothing here knows what a person is."""
