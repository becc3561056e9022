"""A game at a real table: the players declare the situation, and the engine resolves it."""
