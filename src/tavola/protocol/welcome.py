"""What a server says of itself and its games, and its plainest answers."""

from typing import Any

from msgspec import Struct

from tavola.parts.scene import Scene


class Problem(Struct):
    code: str
    message: str


class Done(Struct):
    ok: bool = True


class ServerInfo(Struct):
    version: str
    public_url: str | None
    guests: bool = True  # False if only the operator's site signs players in
    reports: bool = False  # there are moderators to report to


class BotInfo(Struct):
    name: str
    title: str


class GameInfo(Struct):
    name: str
    title: str
    about: str
    min_players: int
    max_players: int
    usual_players: int
    usual_options: dict[str, Any]
    options: dict[str, Any]  # JSON Schema
    actions: dict[str, dict[str, Any]]  # JSON Schema by `type`
    bots: list[BotInfo]  # the first is the default
    realtime: bool
    legacy: bool  # old clients can join a table that is made `legacy`
    ui: str | None  # these three are URLs
    style: str | None
    cover: str | None
    safe_to_sample: bool = True  # bots may `sample` its state at a table with people
    version: int = 1  # of the rules; a table's `version` says which it is played by
    scene: Scene | None = None  # what the page draws, if the game is made of parts
    tournaments: dict[str, dict[str, Any]] = {}  # presets: each has a `name` and other terms
    older: "list[GameInfo]" = []  # earlier versions, each with the bots and UI that fit it


class Games(Struct):
    games: list[GameInfo]
