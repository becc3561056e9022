"""“Your move”, for a player who is away."""
