"""The routes of a real table, and the pages that it takes over from a mapped one."""

from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, URLResolver

View = Callable[..., HttpResponse]
urlpatterns: list[URLPattern | URLResolver] = []


def or_real_table(mapped: View) -> View:
    return mapped
