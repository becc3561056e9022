"""A client that keeps its view from the stream alone, as a browser does."""

import json
import socket

from websockets.sync.client import connect

STATE = ("seq", "phase", "initiative", "pending", "result")


def essence(view):
    return {name: view[name] for name in STATE}, {piece["id"]: piece for piece in view["pieces"]}


class Follower:
    def __init__(self, client):
        self.client, self.seq, self.state, self.pieces = client, 0, {}, {}
        self.dial()
        self.settle()

    def dial(self):
        """It reads nothing until it is asked to, and has little room for what it has not read."""
        port = self.client.server.port
        self.raw = socket.socket()
        self.raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        self.raw.connect(("127.0.0.1", port))
        url = f"ws://127.0.0.1:{port}/api/v1/stream"
        opening = connect(url, sock=self.raw, max_queue=16, ping_interval=None)
        self.socket = opening.__enter__()
        self.ask(token=self.client.token)

    def ask(self, **more):
        self.socket.send(json.dumps({"after": self.seq} | more))

    def drop(self):
        """With no closing handshake."""
        self.socket.close_socket()

    def take(self, message):
        if message.get("whole"):
            self.state, self.pieces = essence(message)
        elif message.get("after") == self.seq:
            self.state |= {name: message[name] for name in STATE if name in message}
            self.pieces |= {piece["id"]: piece for piece in message.get("pieces", ())}
            for id in message.get("gone", ()):
                self.pieces.pop(id, None)
        elif message.get("heartbeat", message.get("seq", 0)) > self.seq:
            self.ask()
        self.seq = self.state["seq"]

    def settle(self):
        """Read until it has caught up, and check that it has the view that the server gives."""
        view = self.client.get("view")
        while self.seq < view["seq"]:
            self.take(json.loads(self.socket.recv(20)))
        assert (self.state, self.pieces) == essence(view)
