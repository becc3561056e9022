"""The pages of a game at a real table."""
