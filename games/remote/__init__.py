"""Play at a distance: my games, take-backs, replay and the report."""
