"""A finished game's record: downloading it, checking it, and importing it to watch."""
