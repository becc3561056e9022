"""The pages that belong to no game."""

from django.urls import path

from games.pages import club, odds, rules

urlpatterns = [
    path("odds", odds.page, name="odds"),
    path("assumed", rules.assumed, name="assumed"),
    path("vehicles", rules.machines, name="vehicles"),
    path("club", club.page, name="club"),
]
