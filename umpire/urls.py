from django.urls import include, path

from games import api
from games.pages import (
    assets,
    errors,
    front,
    joining,
    lobby,
    pings,
    rules,
    seat,
    starting,
    table,
    watch,
)
from games.tabletop.urls import or_real_table

api_v1 = [
    path("scenarios", api.scenarios),
    path("games", api.games),
    path("join", api.join),
    path("view", api.view),
    path("commands", api.commands),
    path("suggestion", api.suggestion),
    path("record", api.record),
]
seat_pages = [
    path("", or_real_table(table.page), name="table"),
    path("panels", or_real_table(table.panels), name="panels"),
    path("command", table.command, name="command"),
    path("debrief", or_real_table(table.debrief), name="debrief"),
    path("seat", seat.page, name="seat"),
    path("decide", lobby.decide),
    path("ping", pings.ping),
]
urlpatterns = [
    path("", front.page, name="front"),
    path("healthz", api.healthz),
    path("static/<path:name>", assets.file),
    path("api/v1/", include(api_v1)),
    path("new/<slug:scenario>", starting.page, name="new"),
    path("maps/<slug:scenario>.svg", front.map_image, name="map"),
    path("join", joining.enter_code, name="enter-code"),
    path("join/<str:code>", joining.invitation, name="join"),
    path("play/<slug:game>/<int:number>/", include(seat_pages)),
    path("", include("games.tabletop.urls")),
    path("", include("games.editor.urls")),
    path("", include("games.proof.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.remote.urls")),
    path("", include("games.pages.reference_urls")),
    path("lobby/<str:code>", lobby.page, name="lobby"),
    path("watch/<slug:game>/<slug:viewer>/", watch.page, name="watch"),
    path("watch/<slug:game>/<slug:viewer>/panels", watch.panels),
    path("rules/", rules.chapter, name="rules"),
    path("rules/<slug:name>", rules.chapter, name="rules"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
