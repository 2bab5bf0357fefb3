"""Web Push: what a browser hands over, and what it is sent."""

from typing import Annotated

from msgspec import Meta, Struct

Base64 = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]+={0,2}$", max_length=88)]


class PushKey(Struct):
    key: str  # the `applicationServerKey`, in base64url


class PushKeys(Struct):
    p256dh: Base64
    auth: Base64


class PushSubscription(Struct):
    """As the browser's `PushSubscription.toJSON()` gives it, and the messages' language."""

    endpoint: Annotated[str, Meta(max_length=2048)]
    keys: PushKeys
    language: Annotated[str, Meta(pattern=r"^[A-Za-z0-9-]*$", max_length=35)] = "en"


class PushMessage(Struct):
    table: str
    title: str
    body: str
