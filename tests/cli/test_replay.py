import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from tavola.catalog.box import installed
from tavola.cli import app
from tavola.table.replay import RecordError, read_record, verify
from tests.support.playing import CARDS, party

SAMPLE = Path(__file__).parents[1] / "fixtures/format-1/watten.json"


@pytest.fixture
async def record(server):
    game = await party(server, options={"timer_s": 2})
    await server.advance(3)
    await game.finish()
    return await server.get(f"{game.path}/record")


@pytest.fixture
def replay(tmp_path):
    def check(content, *flags):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        result = CliRunner().invoke(app, ["replay", str(file), "--game", str(CARDS), *flags])
        assert result.exit_code == (0 if result.output.startswith("Valid") else 1), result.output
        return result.output

    return check


def test_a_true_record_is_valid_however_an_editor_saved_it(record, replay):
    assert "Valid: 8 entries of Cards, won by 'Player 1'." in replay(record)
    text = json.dumps(record, indent=2, sort_keys=True).replace(".0,", ",").replace("\n", "\r\n")
    assert replay(text.encode("utf-8-sig")) == replay(record, "--seed-hash", record["seed_hash"])


def test_a_record_that_was_changed_says_so(record, replay):
    log = record["log"]
    out_of_turn, other_move = log[2] | {"seat": 1}, log[2] | {"action": {"type": "lay", "slot": 1}}
    for change, message in [
        ({"seed": "00" * 32}, "tampered with: its seed does not match"),
        ({"log": [*log[:2], out_of_turn, *log[3:]]}, "tampered with: entry 3 is not legal"),
        ({"log": [*log[:2], other_move, *log[3:]]}, "tampered with: it is a legal game"),
        ({"players": record["players"][::-1]}, "tampered with"),
        ({"result": {"winners": [0]}}, "tampered with: its log leads to another result"),
        ({"log": log[:-1]}, "cut short"),
        ({"rules_version": 2}, "newer rules"),
        ({"format_version": 99, "log": "anything"}, "newer Tavola"),
        ({"game": "chess"}, "its game is 'chess'"),
    ]:
        assert message in replay(record | change)
    assert "not the one whose hash was published" in replay(record, "--seed-hash", "ab" * 32)


def test_a_file_that_is_no_whole_record_says_why(record, replay):
    text = json.dumps(record)
    for end in (0, 1, 30, len(text) // 2, len(text) - 1):
        assert "cut short" in replay(text[:end].encode())
    assert "no Tavola record" in replay({"name": "something else"})
    assert "save it as UTF-8" in replay(text.encode("utf-16"))


values = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just([]) | st.just({})
)


@given(st.data())
def test_no_change_to_a_record_passes_or_crashes(data):
    record = holder = json.loads(SAMPLE.read_text(encoding="utf-8"))
    while True:
        key = data.draw(
            st.sampled_from([*holder] if isinstance(holder, dict) else range(len(holder)))
        )
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = data.draw(values.filter(lambda value: value != holder[key]))
    with pytest.raises(RecordError):
        verify(read_record(json.dumps(record)), [RULES])


RULES = installed()["watten"].rules
