from django.db import models

from games.models import Game, Player


class Visit(models.Model):
    """The last `seq` that a seat has had on a screen. No other seat is shown it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    seq = models.PositiveIntegerField()


class Rematch(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    sequel = models.OneToOneField(Game, models.CASCADE, related_name="+")


class Preparation(models.Model):
    """A game whose host took no seat. He alone hands out its invitations (RT-6)."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")


class Lesson(models.Model):
    """How far a guided game has got. It is deleted when the guide ends."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    step = models.PositiveSmallIntegerField(default=0)
