"""Static files, compressed, with no step to collect them first."""

import mimetypes
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

#: Python's own table. Windows may have told the shared one that scripts are plain text.
TYPES = mimetypes.MimeTypes()


@cache
def files() -> dict[str, Path]:
    root = settings.ASSETS / "static"
    return {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def file(request: HttpRequest, name: str) -> HttpResponse:
    if name not in files():
        raise Http404
    kind = TYPES.guess_type(name)[0] or "text/plain"
    charset = "; charset=utf-8" if kind.startswith("text/") else ""
    return HttpResponse(files()[name].read_bytes(), content_type=kind + charset)
