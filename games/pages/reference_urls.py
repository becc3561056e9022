"""The pages that belong to no game."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
