"""A page with no browser: it loads a served notebook, and speaks to its widgets as the front end would."""

import asyncio
import json
import re
import secrets
from contextlib import suppress

from tornado.httpclient import AsyncHTTPClient, HTTPClientError
from tornado.websocket import websocket_connect

SECONDS = 90


class Gone(Exception):
    """The server has stopped answering."""


class Page:
    def __init__(self, base, secret):
        self.base, self.secret = base, secret
        self.socket, self.scenes = None, {}

    async def open(self, path="", query="", files=()):
        """Load the page and these static files, connect, and greet its board. A lesson is taken to its step."""
        fetch = AsyncHTTPClient().fetch
        try:
            reply = await fetch(f"{self.base}{path}?{query}", request_timeout=SECONDS)
            for file in files:
                await fetch(self.base + file, request_timeout=SECONDS)
            html = reply.body.decode()
            self.xsrf = re.search(r"_xsrf=([^;]+)", " ".join(reply.headers.get_list("Set-Cookie")))[1]
            self.kernel = re.search(r'kernelId = "([\w-]+)"', html)[1]
            self.boards = re.findall(r'"model_id": "(\w+)"', html)
            address = f"ws{self.base[4:]}api/kernels/{self.kernel}/channels?session_id={secrets.token_hex(8)}"
            self.socket = await asyncio.wait_for(websocket_connect(address), SECONDS)
        except (OSError, HTTPClientError, TypeError) as error:
            raise Gone from error
        self.scenes, self.assets = {}, None
        await self.post("comm_msg", {"comm_id": self.boards[0], "data": {"method": "request_state"}})
        await self.until(lambda scene: True)
        await self.post("comm_msg", {"comm_id": self.assets, "data": {"method": "request_state"}})
        await self._ask(self.boards[0], {"hello": self.secret, "query": query})
        step = html.partition(" data-open>")[2].partition("</section>")[0]
        for cell in re.findall(r'data-cell="(\d+)"', step):
            await self.run(cell)
        return self

    async def run(self, cell):
        """Run a lesson's cell, and greet the board that it makes, if any. Returns that board."""
        result = (await self.do(f"run {cell}"))["data"]["result"]
        assert "failed" not in result, result
        if board := result.get("board"):
            await self._ask(board, {"hello": self.secret})
        return board

    async def post(self, kind, content):
        header = {
            "msg_id": secrets.token_hex(8),
            "msg_type": kind,
            "session": "client",
            "username": "",
            "version": "5.3",
        }
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {},
            "content": content,
            "channel": "shell",
        }
        try:
            await self.socket.write_message(json.dumps(message))
        except Exception as error:
            raise Gone from error

    async def do(self, action, board=None, **fields):
        board = board or self.boards[0]
        return await self._ask(
            board, {"action": action, "fields": fields, "revision": self.scenes[board]["revision"]}
        )

    async def _ask(self, board, message):
        message["id"] = secrets.token_hex(6)
        await self.post("comm_msg", {"comm_id": board, "data": {"method": "custom", "content": message}})
        return await self.until(lambda scene: scene["answered"] == message["id"], board)

    async def until(self, condition, board=None):
        board = board or self.boards[0]
        while board not in self.scenes or not condition(self.scenes[board]):
            frame = await asyncio.wait_for(self.socket.read_message(), SECONDS)
            if frame is None:
                raise Gone
            content = json.loads(frame)["content"]
            state = content.get("data", {}).get("state", {})
            self.assets = self.assets or state.get("_assets", "").removeprefix("IPY_MODEL_")
            if scene := state.get("scene"):
                self.scenes[content["comm_id"]] = json.loads(scene)
        return self.scenes[board]

    async def close(self, politely=True):
        """A browser that closes a page says so. A laptop that shuts does not."""
        if self.socket:
            self.socket.close()
            self.socket = None
            if politely:
                headers = {"Cookie": f"_xsrf={self.xsrf}", "X-XSRFToken": self.xsrf}
                with suppress(OSError, HTTPClientError):
                    address = f"{self.base}voila/api/shutdown/{self.kernel}"
                    await AsyncHTTPClient().fetch(address, method="POST", body="", headers=headers)
