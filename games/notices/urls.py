from django.urls import path

from games.notices import pages

urlpatterns = [
    path("play/<slug:game>/<int:number>/notices", pages.page, name="notices"),
    path("notices/<slug:token>", pages.by_mail, name="mail-notices"),
]
