"""The numbered rules, as pages on which every id is an anchor."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

CHAPTERS = {
    "CF": ("core", "Base game"),
    "GH": ("ghosts", "Ghosts"),
    "SE": ("secrecy", "Secrecy"),
    "TM": ("teams", "Teams"),
    "HR": ("house", "House rules"),
    "AR": ("armour", "Vehicles"),
    "LL": ("lloyd", "Lloyd’s suggestions"),
    "OO": ("one-to-one", "One-to-one"),
    "CT": ("contacts", "Contacts"),
}
RULE = re.compile(rf"(<strong>)?\b((?:{'|'.join(CHAPTERS)})-\d+)\b")


def rule_url(id: str) -> str:
    return f"{reverse('rules', args=[CHAPTERS[id[:2]][0]])}#{id}"


@cache
def rendered(name: str) -> SafeString:
    def link(match: re.Match[str]) -> str:
        if match[1]:
            return f'<strong id="{match[2]}" class="rule-id">{match[2]}'
        return f'<a href="{rule_url(match[2])}">{match[2]}</a>'

    text = (settings.RULES_DIR / f"{name}.md").read_text(encoding="utf-8")
    html = RULE.sub(link, MarkdownIt().enable("table").render(text))
    html = re.sub(r"<code>([a-z-]+)\.md</code>", r'<a href="/rules/\1">\1</a>', html)
    return mark_safe(
        html.replace("<code>README.md</code>", '<a href="/rules/">the introduction</a>')
    )


def chapter(request: HttpRequest, name: str = "README") -> HttpResponse:
    if RULE.fullmatch(name.upper()):
        return redirect(rule_url(name.upper()))
    titles = dict(CHAPTERS.values())
    if name != "README" and name not in titles:
        raise Http404
    context = {"text": rendered(name), "chapters": titles, "name": name, "title": titles.get(name)}
    return render(request, "rules.html", context)
