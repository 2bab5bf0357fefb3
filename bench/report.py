"""Put the figures of results.json into docs/performance.md, and draw its chart."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from harness.contenders import TITLES
from harness.servers import BENCH

RESULTS = BENCH / "results.json"
PAGE = BENCH.parent / "docs" / "performance.md"
CHART = PAGE.with_suffix(".svg")

Results = dict[str, Any]

_GAMES = {"tictactoe": "Tic-tac-toe", "hearts": "Hearts", "hex": "Hex"}
_LIBRARIES = {
    "parts": "Tavola's parts",
    "hooks": "Tavola's hooks",
    "spiel": "OpenSpiel, C++",
    "spiel_python": "OpenSpiel, Python",
    "zoo": "PettingZoo, `env()`",
    "zoo_raw": "PettingZoo, `raw_env()`",
}

_LABELS, _BARS, _ROW, _TOP = 280, 400, 34, 62  # pixels
_STYLE = """
  text { font: 14px system-ui, sans-serif; fill: #1f2328 }
  .page { fill: #fff } .bar { fill: #9aa4b0 } .ours { fill: #0b6e4f } .range { stroke: #1f2328 }
  .strong { font-weight: 600 } .note { font-size: 12px; fill: #59636e }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .page { fill: #0d1117 } .bar { fill: #59636e } .ours { fill: #3fb98a }
    .range { stroke: #e6edf3 } .note { fill: #9aa4b0 }
  }
"""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = headings, ["---"] * len(headings), *rows
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def machine(results: Results) -> str:
    about = results["machine"]
    versions = ", ".join(f"{name} {version}" for name, version in about["versions"].items())
    rounds, size = results["compare"]["workload"]["rounds"], results["size"]
    text = (
        f"Measured with `--rounds {rounds} --size {size:g}` on {about['cores']} cores of "
        f"{about['processor']} under {about['system']}, with {versions}. Other programs used "
        f"{about['others_percent']} % of the machine's CPU during the run."
    )
    if about["others_percent"] > 10:
        text += " **That inflates every time below, latencies most.**"
    if size < 1:
        text += " The loads were smaller than the method names."
    return textwrap.fill(text, 100)


def comparison(results: Results) -> str:
    found, rows = results["compare"], []
    for name, rounds in found["rounds"].items():
        busy, alone = found["busy"][name], found["one_table"][name]
        kb = results["memory"]["kb_per_table"].get(name)
        rows.append(
            (
                TITLES[name],
                f"{busy['us_per_move']:.0f} ({min(rounds):.0f} to {max(rounds):.0f})",
                f"{busy['moves_per_s']:,.0f}",
                f"{alone['p50_ms']:.2f}, {alone['p99_ms']:.2f}",
                f"{alone['us_per_move']:.0f}",
                "" if kb is None else f"{kb:.0f}",
            )
        )
    headings = "Server", "µs of CPU per move (range)", "Moves a second"
    more = "One table: latency p50, p99 in ms", "One table: µs per move", "KB per idle table"
    return table((*headings, *more), rows)


def _latency(found: Results) -> str:
    return f"p50 {found['p50_ms']:.1f} ms, p99 {found['p99_ms']:.1f} ms"


def loads(results: Results) -> str:
    crowd, watched, bots = results["crowd"], results["spectators"], results["bots"]
    early, late = results["long_game"]["early"], results["long_game"]["late"]
    few, many = results["stored_tables"]["few"], results["stored_tables"]["many"]
    stored = f"with {few['tables']:,} stored tables, and with {many['tables']:,}"
    rows = [
        (
            f"{crowd['sockets']:,} sockets make {crowd['moves_per_s']:,.0f} moves a second",
            f"{_latency(crowd)}, in {crowd['resident_mb']} MB",
        ),
        (
            f"{watched['spectators']:,} spectators watch one table",
            f"{watched['views_per_move']:g} view a move for them all. Others: {_latency(watched)}",
        ),
        (f"Searching bots play at {bots['bot_tables']} tables", f"People's: {_latency(bots)}"),
        (
            f"Move {early['move']:,} of a game, and move {late['move']:,}",
            f"p50 {early['p50_ms']:.2f} ms, and {late['p50_ms']:.2f} ms",
        ),
        (f"A lobby page {stored}", f"{few['lobby_ms']:.1f} ms, and {many['lobby_ms']:.1f} ms"),
        (f"Starting {stored}", f"{few['start_s']:.1f} s, and {many['start_s']:.1f} s"),
        *(
            (f"A move of `{game}`", f"{found['us_per_move']:.0f} µs of CPU")
            for game, found in results["games"].items()
        ),
        (
            "With four players, a move of Hearts, made of parts, and of `watten`",
            "{hearts:.0f} µs of CPU, and {watten:.0f} µs".format(**results["four_players"]),
        ),
    ]
    return table(("Load", "Measured"), rows)


def _beside(us: float | None, with_parts: float | None) -> str:
    if us is None:
        return ""
    time = f"{us:.1f}" if us < 10 else f"{us:,.0f}"
    return f"{time} ({us / with_parts:.2f})" if with_parts else time


def playouts(results: Results) -> str:
    found, rows = results["playouts"], []
    for game, contenders in found["microseconds"].items():
        for name, times in contenders.items():
            ours = {} if name == "parts" else contenders["parts"]
            cells = [_beside(times.get(k), ours.get(k)) for k in ("playout", "copy", "step")]
            rows.append((_GAMES[game], _LIBRARIES[name], *cells))
    versions = " and ".join(f"{name} {version}" for name, version in found["versions"].items())
    about = (
        f"Microseconds of CPU, as medians of {found['rounds']} rounds, with {versions}. "
        "In brackets is that time divided by the time with parts: above 1, parts are faster."
    )
    headings = "Game", "Written with", "Playout", "Copy", "Step"
    return f"{table(headings, rows)}\n\n{textwrap.fill(about, 100)}"


def chart(results: Results) -> str:
    found = results["compare"]
    costs = {name: busy["us_per_move"] for name, busy in found["busy"].items()}
    scale = _BARS / max(max(rounds) for rounds in found["rounds"].values())
    width, height = _LABELS + _BARS + 70, _TOP + _ROW * len(costs) + 8
    title = "Server CPU per move, in microseconds"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" role="img">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        f'<rect class="page" width="{width}" height="{height}" rx="6"/>',
        f'<text class="strong" x="16" y="26">{title}</text>',
        '<text class="note" x="16" y="45">Less is better. Bars are medians, lines are ranges. '
        "Only Tavola puts each move on disk.</text>",
    ]
    for row, name in enumerate(sorted(costs, key=costs.__getitem__)):
        y, rounds = _TOP + row * _ROW, found["rounds"][name]
        low, high = _LABELS + scale * min(rounds), _LABELS + scale * max(rounds)
        bar, text = ("ours", "strong") if name == "tavola" else ("bar", "")
        parts += [
            f'<text class="{text}" x="{_LABELS - 10}" y="{y + 17}" text-anchor="end">'
            f"{TITLES[name]}</text>",
            f'<rect class="{bar}" x="{_LABELS}" y="{y}" width="{scale * costs[name]:.1f}" '
            'height="24" rx="2"/>',
            f'<path class="range" d="M{low:.1f} {y + 8}v8m0-4H{high:.1f}m0-4v8" fill="none"/>',
            f'<text class="{text}" x="{high + 8:.1f}" y="{y + 17}">{costs[name]:.0f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def filled(page: str, results: Results) -> str:
    """Each part goes between `<!-- NAME -->` and `<!-- /NAME -->`."""
    for part in (machine, comparison, loads, playouts):
        before, _, after = re.split(f"<!-- /?{part.__name__} -->", page)
        page = (
            f"{before}<!-- {part.__name__} -->\n{part(results)}\n<!-- /{part.__name__} -->{after}"
        )
    return page


def main() -> None:
    results = json.loads(RESULTS.read_text(encoding="utf-8"))
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8"), results), encoding="utf-8")
    CHART.write_text(chart(results), encoding="utf-8")
    print(comparison(results), loads(results), playouts(results), sep="\n\n")


if __name__ == "__main__":
    main()
