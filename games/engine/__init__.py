"""The game itself: plain Python, with no Django, no I/O and no clock."""
