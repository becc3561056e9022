"""The stream: pushes and heartbeats out, commands in."""

import asyncio
from typing import Any, NamedTuple

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie
from django.urls import path, re_path

from games import lobby, seats, service, store, wire
from games.delivery import group_of, off_loop
from games.engine.sides import VIEWERS, Viewer
from games.models import Player
from games.pages.access import COOKIE
from games.service import Rejected

#: Close codes.
NO_SEAT, SILENT = 4401, 4408


class Frame(msgspec.Struct):
    """A greeting (`token`, `after`), a request for what was missed (`after`), or a command."""

    token: str = ""
    after: int | None = None
    key: service.Key | None = None
    command: msgspec.Raw = msgspec.Raw(b"null")


read_frame = msgspec.json.Decoder(Frame).decode


class Post(NamedTuple):
    """Where a socket listens, and the seat that it may act for."""

    game: str
    viewer: Viewer
    player: Player | None = None


def seated(player: Player) -> Post:
    return Post(player.game_id, player.side, player)


class Stream(AsyncWebsocketConsumer):
    post: Post | None = None
    key = ""
    #: The last `seq` that the client has been sent.
    seq = 0
    pulse: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first wait on the one thread that it shares between all sockets.
        await getattr(self, get_handler_name(message))(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except OSError:
            pass  # The client went away in the middle of a send.
        finally:
            if self.pulse:
                self.pulse.cancel()
            if self.post:
                await self.channel_layer.group_discard(self.group, self.channel_name)

    @property
    def group(self) -> str:
        assert self.post
        return group_of(self.post.game, self.post.viewer)

    async def connect(self) -> None:
        await self.accept()
        self.pulse = asyncio.create_task(self.beat())

    async def say(self, message: wire.Json) -> None:
        await self.send(msgspec.json.encode(message).decode())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        key = None
        try:
            frame = service.read(text_data or bytes_data or "", read_frame)
            key = frame.key
            if not self.post:
                await self.greet(frame)
            elif key is not None:
                if not self.post.player:
                    raise Rejected(403, "Only a seat can give commands.")
                status, body = await off_loop(
                    service.submit, self.post.player, key, bytes(frame.command)
                )
                await self.say({"answer": key, "status": status, **body})
            elif frame.after is not None:
                await self.catch_up(frame.after)
            else:
                raise Rejected(422, "That is malformed: send a `key` and a `command`.")
        except Rejected as rejected:
            await self.say(
                {"answer": key, "status": rejected.answer.status, **rejected.answer.body}
            )
            if not self.post:
                await self.close(NO_SEAT)

    async def greet(self, frame: Frame) -> None:
        self.post = await off_loop(self.identify, frame)
        # In this order, so that nothing can fall between the catching up and the pushes.
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.catch_up(frame.after or 0)

    def identify(self, frame: Frame) -> Post:
        self.key = frame.token
        return seated(seats.by_token(frame.token))

    def look(self, after: int | None) -> tuple[int, wire.Json | None]:
        """The current `seq`, and the whole view if that is not `after`."""
        assert self.post
        with store.reading(self.post.game) as game:
            view = game.views[self.post.viewer]
            return view.seq, None if after in (None, view.seq) else wire.snapshot(view)

    async def catch_up(self, after: int) -> None:
        self.seq, snapshot = await off_loop(self.look, after)
        await self.say(snapshot or {"heartbeat": self.seq})

    async def push(self, message: dict[str, Any]) -> None:
        if message["after"] == self.seq:
            self.seq = message["seq"]
            await self.send(message["text"])
        elif message["seq"] > self.seq:
            await self.catch_up(self.seq)

    async def aside(self, message: dict[str, Any]) -> None:
        """A ping, or news of the lobby: for pages only, and not part of the game."""
        if isinstance(self, PageStream):
            await self.send(message["text"])

    async def beat(self) -> None:
        """Beats go through the socket's own queue, so that they keep their order with pushes."""
        while True:
            await asyncio.sleep(settings.HEARTBEAT_SECONDS)
            await self.channel_layer.send(self.channel_name, {"type": "heartbeat"})

    async def heartbeat(self, message: dict[str, Any]) -> None:
        if not self.post:
            await self.close(SILENT)
        elif await self.keys_changed(message):
            seq, _ = await off_loop(self.look, None)
            await self.say({"heartbeat": seq})

    async def keys_changed(self, message: dict[str, Any]) -> bool:
        """Hang up if the seat has moved to another device, and say whether it is still ours."""
        player = self.post and self.post.player
        if player and not await off_loop(seats.opens, player.id, self.key):
            await self.channel_layer.group_discard(self.group, self.channel_name)
            self.post = None
            await self.close(NO_SEAT)
        return self.post is not None


class PageStream(Stream):
    """A browser's, opened by its cookie. So it must come from one of our own pages."""

    def identify(self, frame: Frame) -> Post:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin", "")
        ours = (
            origin.partition("://")[2] == headers.get(b"host")
            or origin == settings.PUBLIC_URL != ""
        )
        self.key = parse_cookie(headers.get(b"cookie", "")).get(COOKIE, "")
        post = self.admit(**self.scope["url_route"]["kwargs"]) if ours else None
        if not post:
            raise Rejected(401, "This browser does not hold that seat.")
        return post

    def admit(self, game: str, number: int | None = None, viewer: str = "") -> Post | None:
        if number is not None:
            player = seats.by_device(self.key, game, number)
            return seated(player) if player else None
        allowed = viewer in VIEWERS and lobby.may_watch(game, self.key, viewer)
        return Post(game, VIEWERS[viewer]) if allowed else None


class Nowhere(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


ROUTES: list[Any] = [
    path("api/v1/stream", Stream.as_asgi()),  # type: ignore[arg-type]
    path("play/<slug:game>/<int:number>/stream", PageStream.as_asgi()),  # type: ignore[arg-type]
    path("watch/<slug:game>/<slug:viewer>/stream", PageStream.as_asgi()),  # type: ignore[arg-type]
    re_path("", Nowhere.as_asgi()),  # type: ignore[arg-type]
]
