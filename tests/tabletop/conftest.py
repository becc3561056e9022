import json
from itertools import count

import pytest
from django.test import Client


class Visitor(Client):
    """A browser, which remembers the last seat that it was sent to."""

    keys = count()

    def start(self, **choices):
        fields = {"side": "red", "first": "red", "phones": "each"} | choices
        self.seat = self.post("/real-table", fields).url
        self.game = self.seat.split("/")[2]
        return self

    def send(self, type, **fields):
        sending = {"key": next(self.keys), "command": json.dumps({"type": type} | fields)}
        answer = self.post(f"{self.seat}command", sending)
        assert answer.status_code == 200, answer.text

    def read(self, page=""):
        answer = self.get(self.seat + page)
        assert answer.status_code == 200
        return answer.text


@pytest.fixture
def person(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return Visitor
