"""Drives a board through the messages that a browser sends."""

import json
from time import monotonic, sleep


class Driver:
    def __init__(self, board, query="", secret="s" * 64):
        self.board = board
        self.post({"hello": secret, "query": query})

    def post(self, message):
        self.board._received(None, message, [])
        return self

    @property
    def scene(self):
        return json.loads(self.board.scene)

    @property
    def said(self):
        return " ".join(message["text"] for message in self.scene["messages"])

    def do(self, *actions, revision=None, **fields):
        for action in actions:
            self.post({"action": action, "fields": fields, "revision": revision or self.scene["revision"]})
        return self

    def until(self, condition):
        """Wait for work that is done in the background."""
        deadline = monotonic() + 120
        while not condition(self.scene):
            assert monotonic() < deadline, self.said
            sleep(0.005)
        return self

    def auto(self):
        """Do what the browser's timer would."""
        self.until(lambda scene: scene["auto"])
        return self.do(self.scene["auto"][0])

    def cards(self, spot=""):
        spots = self.scene["felt"]["spots"]
        return [card["name"] for each in spots if each["id"].startswith(spot) for card in each["cards"]]
