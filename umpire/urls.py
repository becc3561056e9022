from django.urls import include, path

from games import api
from games.pages import errors, front, joining, rules, seat, table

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
    path("", table.page, name="table"),
    path("panels", table.panels, name="panels"),
    path("command", table.command, name="command"),
    path("debrief", table.debrief, name="debrief"),
    path("seat", seat.page, name="seat"),
]
urlpatterns = [
    path("", front.page, name="front"),
    path("healthz", api.healthz),
    path("api/v1/", include(api_v1)),
    path("new/<slug:scenario>", front.new_game, name="new"),
    path("maps/<slug:scenario>.svg", front.map_image, name="map"),
    path("join", joining.enter_code, name="enter-code"),
    path("join/<str:code>", joining.invitation, name="join"),
    path("play/<slug:game>/<int:number>/", include(seat_pages)),
    path("rules/", rules.chapter, name="rules"),
    path("rules/<slug:name>", rules.chapter, name="rules"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
