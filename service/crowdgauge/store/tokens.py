"""Tokens and sign-ins. Only their hashes are stored."""

import hashlib
import secrets
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from crowdgauge.site.camera import Name
from crowdgauge.store.connection import Connection, explained
from crowdgauge.store.writes import replicated

TOKENS_KEY = "crowdgauge:tokens"
SIGN_IN_S = 30 * 24 * 3600


class Grant(BaseModel, frozen=True, extra="forbid"):
    """What a token is good for."""

    name: Name
    role: Literal["viewer", "camera", "relay"] = "viewer"
    cameras: tuple[Name, ...] = Field(default=(), description="To push to: each LOCATION/CAMERA.")

    @model_validator(mode="after")
    def _check_cameras(self) -> Self:
        count = len(self.cameras)
        if not {"viewer": count == 0, "camera": count == 1, "relay": count >= 1}[self.role]:
            raise ValueError("a viewer has no `cameras`, a camera has one, and a relay has some")
        return self


def new_token() -> str:
    return secrets.token_hex(24)


def token_id(token: str) -> str:
    # Tokens are long and random, so a plain hash cannot be turned back.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _sign_in_key(cookie: str) -> str:
    return f"crowdgauge:sign-in:{token_id(cookie)}"


class Tokens:
    def __init__(self, connection: Connection) -> None:
        self.redis = connection.redis

    async def make(self, grant: Grant) -> str:
        token = new_token()
        async with replicated(self.redis):
            await self.redis.hset(TOKENS_KEY, token_id(token), grant.model_dump_json())
        return token

    async def find(self, identity: str) -> Grant | None:
        with explained():
            text = await self.redis.hget(TOKENS_KEY, identity)
        return Grant.model_validate_json(text) if text else None

    async def all(self) -> dict[str, Grant]:
        with explained():
            texts = await self.redis.hgetall(TOKENS_KEY)
        return {_text(key): Grant.model_validate_json(text) for key, text in texts.items()}

    async def revoke(self, identity: str) -> bool:
        async with replicated(self.redis):
            return bool(await self.redis.hdel(TOKENS_KEY, identity))

    async def sign_in(self, identity: str) -> str:
        """Give a cookie that stands for a token, for as long as that token is good."""
        cookie = new_token()
        with explained():
            await self.redis.set(_sign_in_key(cookie), identity, ex=SIGN_IN_S)
        return cookie

    async def signed_in_as(self, cookie: str) -> str | None:
        with explained():
            identity = await self.redis.get(_sign_in_key(cookie))
        return _text(identity) if identity else None

    async def sign_out(self, cookie: str) -> None:
        async with replicated(self.redis):
            await self.redis.delete(_sign_in_key(cookie))


def _text(reply: bytes | str) -> str:
    return reply.decode() if isinstance(reply, bytes) else reply
