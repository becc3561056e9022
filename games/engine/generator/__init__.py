"""Tables, and whole battles, from a seed."""
