import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "bench" / "parts_cost.py"


def test_the_cost_of_parts_is_measured_against_hooks_and_watten():
    printed = subprocess.check_output(
        [sys.executable, SCRIPT, "--rounds=1", "--games=1", "--tables=1"]
    )
    found = json.loads(printed)["microseconds"]
    assert found["move at a table"].keys() == {"parts", "hooks", "watten"}
    assert found["move on a server"].keys() == {"parts", "watten"}
    assert found["playout"].keys() == {"parts", "hooks"}
