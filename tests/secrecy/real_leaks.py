"""Leaks to plant at a real table, to show that the twin-game test finds them."""

from games.engine.dice import digest
from games.engine.events.turns import InitiativeLost
from games.engine.game import Umpire
from games.engine.sides import EVERYONE
from games.engine.tabletop import activating, answering, setting_up


def counted_places(monkeypatch):
    """A place's id depends on how many were noted before it (SE-5)."""
    count = iter(range(10**6))
    monkeypatch.setattr(setting_up, "digest", lambda *labels: digest(*labels, next(count)))


def honest_failure(monkeypatch):
    """A failed activation gives its true cause (TM-15)."""
    monkeypatch.setattr(
        activating, "InitiativeLost", lambda side, group, _: InitiativeLost(side, group, "orders")
    )


def shared_dice(monkeypatch):
    """Private rolls use up the public dice (SE-9)."""
    monkeypatch.setattr(Umpire, "private_dice", lambda umpire, side: umpire.dice)


def empty_feature(monkeypatch):
    """Blind fire on nobody is said to have found nothing (SE-10)."""
    fall_blind = answering.fall_blind

    def telling(umpire, deed, places):
        fall_blind(umpire, deed, places)
        if not places:
            umpire.tell(EVERYONE, answering.NothingFound(deed.number))

    monkeypatch.setattr(answering, "fall_blind", telling)


LEAKS = [counted_places, honest_failure, shared_dice, empty_feature]
