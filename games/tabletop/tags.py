"""Template tags for a real table."""

from django import template

register = template.Library()
