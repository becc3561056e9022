"""What a seat is shown and offered. All of it is worked out from its view alone (SE-7)."""

from games.screen import team_log  # noqa: F401  It adds its lines to the log's catalogue.
