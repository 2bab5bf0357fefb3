import asyncio
import os
import sys
from pathlib import Path

import pytest

from tests.support.playing import CARDS, party
from tests.tournaments.cups import cup

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


@pytest.mark.fuzz
async def test_schemathesis_finds_no_server_error_and_no_mismatch(serve, tmp_path):
    server = await serve({"players.logins_per_minute": 1}, "--game", CARDS)
    finished, playing = await party(server), await party(server)
    await finished.finish()
    ada = playing.players[0]
    tables = [finished.table, playing.table, await server.table("cards", [ada, None, None])]
    cups = [await cup(server, people=2, bots=1) for _ in range(2)]
    await cups[0].do("start")
    own = await server.post("/api/tournaments", {"name": "Own", "game": "cards"}, ada)
    # Real ids and names let the generated requests past the first checks.
    (tmp_path / "schemathesis.toml").write_text(f"""
        [dictionaries]
        tables = {{ values = {tables} }}
        tournaments = {{ values = {[own["id"], *(each.id for each in cups)]} }}
        games = {{ values = ["cards", "hexbattle", "watten", "brawl", "renaissance"] }}
        sizes = {{ values = [1, 2, 3] }}
        [parameters]
        "path.table_id" = {{ dictionary = "tables", probability = 0.9 }}
        "path.tournament_id" = {{ dictionary = "tournaments", probability = 0.9 }}
        "query.game" = {{ dictionary = "games", probability = 0.8 }}
        "body.game" = {{ dictionary = "games", probability = 0.8 }}
        "body.players" = {{ dictionary = "sizes", probability = 0.8 }}
    """)
    examples = 300 if os.environ.get("HYPOTHESIS_PROFILE") == "fuzz" else 8
    process = await asyncio.create_subprocess_exec(
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{server.url}/api/openapi.json", f"--checks={CHECKS}", "--seed=1"),
        *(f"--max-examples={examples}", "--phases=coverage,fuzzing"),
        *("--header", f"Authorization: Bearer {ada.token}"),
        # These two would revoke the token that the rest need.
        *("--exclude-operation-id=sign_out", "--exclude-operation-id=delete_me"),
        cwd=tmp_path,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    output, _ = await process.communicate()
    assert process.returncode == 0, output.decode()
    assert server.log == ""
