from django.urls import path

from games.proof import pages

urlpatterns = [
    path("verify", pages.verify, name="verify"),
    path("verify/<slug:game>", pages.check_own),
    path("record/<slug:game>", pages.download),
]
