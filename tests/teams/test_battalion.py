"""Eight clients of the API play the battalion scenario at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import eventually

MOST_COMMANDS = 3000


class Follower(threading.Thread):
    """Keeps a view from the socket alone, as a browser does."""

    def __init__(self, client):
        super().__init__(daemon=True)
        self.stream, self.seq, self.pieces = client.stream(), 0, {}
        self.phase = None
        self.start()

    def run(self):
        while self.phase != "over":
            self.take(self.stream.receive())

    def take(self, push):
        if push.get("whole") or push.get("after") == self.seq:
            kept = {} if push.get("whole") else self.pieces
            self.pieces = kept | {piece["id"]: piece for piece in push.get("pieces", ())}
            for id in push.get("gone", ()):
                self.pieces.pop(id, None)
            self.seq, self.phase = push["seq"], push.get("phase", self.phase)
        elif push.get("heartbeat", push.get("seq", 0)) > self.seq:
            self.stream.send({"after": self.seq})


def play(client, follower):
    """The commands that were acknowledged. Any other must be refused by a rule."""
    acknowledged = []
    for _ in range(MOST_COMMANDS):
        seen = follower.seq
        if follower.phase == "over":
            return acknowledged
        if not (command := client.get("suggestion")["command"]):
            eventually(lambda seen=seen: follower.seq > seen or follower.phase == "over", 120)
            continue
        answer = client.post(command)
        if answer.status_code == 200:
            acknowledged.append(command)
        else:  # A team-mate's order came between.
            assert answer.status_code == 422 and answer.json()["rule"], answer.text
    raise AssertionError("the game did not end")


@pytest.mark.rule("TM-9", "SE-12")
def test_eight_clients_play_to_the_end_and_nothing_is_lost(server):
    clients = server.game("battalion", players=4, seed=2)
    followers = [Follower(client) for client in clients]
    with ThreadPoolExecutor(len(clients)) as pool:
        played = list(pool.map(play, clients, followers))
    causes = [act["cause"] for act in clients[0].get("record")["acts"]]
    for seat, (client, follower) in enumerate(zip(clients, followers, strict=True), 1):
        fresh = client.get("view")
        assert fresh["result"] and follower.seq == fresh["seq"]
        assert follower.pieces == {piece["id"]: piece for piece in fresh["pieces"]}
        stored = [cause["command"] for cause in causes if cause.get("seat") == seat]
        assert len(stored) > 5 and stored == played[seat - 1]
        follower.stream.socket.close()
