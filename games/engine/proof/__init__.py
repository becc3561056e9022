"""Why each event was told, so that a whole game can be played again and compared (SE-16)."""
