import os
import subprocess
import sys
import tomllib

import pytest

from tavola.catalog.box import find_installed, installed
from tavola.catalog.loading import load_file
from tests.kit.games import tavola, write


def test_a_new_game_passes_its_own_tests(tmp_path):
    assert tavola("new", tmp_path / "Lucky-Seven").exit_code == 0
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path / "Lucky-Seven",
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in ran.stdout


def test_its_entry_point_makes_it_an_installed_game(tmp_path, monkeypatch):
    tavola("new", tmp_path / "harbour")
    project = tomllib.loads((tmp_path / "harbour/pyproject.toml").read_text())["project"]
    target = project["entry-points"]["tavola.games"]["harbour"]
    source = tmp_path / "harbour/src"
    write(source / "harbour-0.1.dist-info/METADATA", "Name: harbour\nVersion: 0.1")
    write(source / "harbour-0.1.dist-info/entry_points.txt", f"[tavola.games]\nharbour = {target}")
    write(source / "harbour/ui/index.js", "")
    monkeypatch.syspath_prepend(source)
    box = installed()["harbour"]
    assert (box.rules.title, box.ui) == ("Harbour", source / "harbour/ui")

    write(source / "harbour-0.1.dist-info/entry_points.txt", f"[tavola.games]\nport = {target}")
    assert find_installed("harbour") == find_installed("port") == box


@pytest.mark.parametrize("name", ["hand", "per-seat", "none"])
def test_a_name_that_the_template_uses_still_gives_a_working_game(tmp_path, name):
    tavola("new", tmp_path / name)
    assert load_file(next(tmp_path.rglob("game.py"))).name == name.replace("-", "_")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("7wonders", "from a letter"),
        ("città", "ASCII"),
        ("random", "Try random_game"),
        ("msgspec", "Try msgspec_game"),
        ("watten", "installed already"),
    ],
)
def test_an_unfit_name_is_refused_and_nothing_is_written(tmp_path, name, words):
    ran = tavola("new", tmp_path / name)
    assert (ran.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert words in ran.output


def test_a_folder_with_work_in_it_is_left_alone(tmp_path):
    readme = write(tmp_path / "mine/README.md", "Mine.")
    assert tavola("new", tmp_path / "mine").exit_code == 1
    assert (list(readme.parent.iterdir()), readme.read_text()) == ([readme], "Mine.")
