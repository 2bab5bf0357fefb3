import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LISTS = PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()
NEEDED = {each.name: each for lines in LISTS for each in map(Requirement, lines)}
PINS = [line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines()[1:]]


@pytest.mark.parametrize("name", sorted(NEEDED.keys() - {"tavola"}))
def test_a_dependency_has_a_range_that_holds_the_version_that_ci_runs(name):
    pinned = {canonicalize_name(package): version for package, version in PINS}
    versions = NEEDED[name].specifier
    assert {">=", "<"} <= {bound.operator for bound in versions}
    assert pinned[canonicalize_name(name)] in versions


@pytest.mark.parametrize("version", ["3.14.3", "4.0.0"])
def test_an_aiohttp_that_would_break_the_server_is_ruled_out(version):
    assert version not in NEEDED["aiohttp"].specifier
