"""The controls and log lines of take-backs, agreements, tags and the replay."""

from games.screen.remote import wording as wording
