import json
import logging
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tavola.catalog.definition import DefinitionError
from tavola.server.configuration import SettingsError, configure, gather, read_settings
from tavola.server.logs import OneLine
from tavola.server.settings import Settings
from tests.kit.games import NIM, write

TOML = "# Zoë's server\nport = 1\nhost = 'file'\n[limits]\nmessages_per_s = 7\nnesting = 9\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tavola.toml"


def test_variables_override_the_file_and_flags_override_both(file):
    file.write_text(TOML, encoding="utf-8")
    variables = {
        "TAVOLA_PORT": "2",
        "TAVOLA_LIMITS__MESSAGES_PER_S": "0",
        "TAVOLA_TRUSTED_PROXIES": "10.0.0.1, ::1",
        "TAVOLA_DIALECTS__WATTEN__ENABLED": "false",
        "OTHER": "x",
    }
    configuration = configure(gather(file, variables, {"port": 3, "host": None}))
    settings = configuration.settings
    assert (settings.port, settings.host, settings.trusted_proxies) == (
        3,
        "file",
        ("10.0.0.1", "::1"),
    )
    assert (settings.limits.messages_per_s, settings.limits.nesting) == (0, 9)
    assert sorted(configuration.dialects) == ["brawl", "hexbattle", "renaissance"]


def test_a_file_saved_on_windows_reads_the_same(file):
    file.write_text(TOML, encoding="utf-8")
    clean = read_settings(gather(file, {}, {}))
    file.write_text(TOML, encoding="utf-8-sig", newline="\r\n")
    assert read_settings(gather(file, {}, {})) == clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"prot = 1", "unknown setting prot; did you mean port?"),
        (b"[limits]\nmessage_per_s = 1", "unknown setting limits.message_per_s"),
        (b"[limts]", "unknown setting limts"),
        (b"[dialects.waten]\nport = 1", "unknown setting dialects.waten.port"),
        (b"[dialects.waten]", "unknown setting dialects.waten"),
        (b"[dialects.watten]\nprt = 1", "unknown setting dialects.watten.prt"),
        (b"[dialects]\nwatten = false", "dialects.watten is a section"),
        (b"limits = 0", "limits is a section"),
        (b"port = 70000", "bad value for port"),
        (b"[limits]\nnesting = -1", "bad value for limits.nesting"),
        (b"public_url = 'https://a.example/../b'", "bad value for public_url"),
        (b"public_url = 'https://a.example/b?c'", "bad value for public_url"),
        (b"allowed_origins = ['https://a.example/b']", "bad value for allowed_origins"),
        (b"public_url = 'games.example'", "bad value for public_url"),
        (b"trusted_proxies = ['nginx']", "trusted_proxies: 'nginx'"),
        (b"port = ", "not valid TOML"),
        ("port =\u00a01".encode(), "column 7), which is a no-break space"),
        ("host = \u201ca\u201d".encode(), "left double quotation mark"),
        (TOML.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(file, content, message):
    file.write_bytes(content)
    with pytest.raises(SettingsError, match=re.escape(message)):
        configure(gather(file, {}, {}))


def test_an_unknown_variable_is_named():
    with pytest.raises(SettingsError, match=r"TAVOLA_LIMITS__SPEED: unknown .* limits\.speed"):
        read_settings(gather(None, {"TAVOLA_LIMITS__SPEED": "1"}, {}))


words = st.sampled_from([*Settings.__struct_fields__, "nesting", "pause_s", "", "\n"])
names = st.lists(words, min_size=1, max_size=3).map(lambda path: "TAVOLA_" + "__".join(path))


@given(st.dictionaries(names, st.text() | st.sampled_from(["0", "nan", "1e999", "true"])))
def test_any_variables_give_settings_or_one_line(variables):
    try:
        assert isinstance(read_settings(gather(None, variables, {})), Settings)
    except SettingsError as error:
        assert "\n" not in str(error)


def leaves(section, path=""):
    for key, value in section.items():
        yield from (
            leaves(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]
        )


def test_the_docs_state_every_setting_with_its_default():
    page = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
    stated = {}
    for name, default in re.findall(r"^\| `([\w.]+)` \| `?(.*?)`? ?\|", page, re.MULTILINE):
        stated[name] = default or None
        with suppress(ValueError):
            stated[name] = json.loads(default)
    assert stated == dict(leaves(json.loads(msgspec.json.encode(Settings()))))


@pytest.mark.parametrize("as_json", [False, True])
def test_an_event_is_one_line_of_the_log_whatever_it_quotes(as_json):
    error = ValueError("two\nlines")
    record = logging.LogRecord(
        "tavola", logging.ERROR, "", 0, "%s", ("a\nb\u2028c\x1b",), (ValueError, error, None)
    )
    line = OneLine(as_json).format(record)
    assert line.isprintable()
    assert "two\\nlines" in line
    assert not as_json or json.loads(line)["message"] == "a\nb\u2028c\x1b"


def test_a_bots_token_in_the_same_shell_is_no_setting():
    assert gather(None, {"TAVOLA_BOT_TOKEN": "secret"}, {}) == []


@pytest.mark.parametrize(
    ("dialect", "words"),
    [("nowhere:Lines", "No module named"), ("json:Lines", "no attribute"), ("json", "is no `Dia")],
)
def test_a_box_that_names_no_dialect_is_reported_in_one_line(tmp_path, dialect, words):
    file = write(
        tmp_path / "nim.py", f"{NIM}\nfrom tavola import Box\nbox = Box(Nim, dialect={dialect!r})\n"
    )
    with pytest.raises(DefinitionError, match=f"^{re.escape(str(file))}:.*{dialect}.*{words}"):
        configure(gather(None, {}, {"games": [str(file)]}))
