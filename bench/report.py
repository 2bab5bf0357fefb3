"""Put the figures of results.json into docs/performance.md, and draw its chart."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from harness.contenders import STATE_SYNC, TITLES
from harness.servers import BENCH

RESULTS = BENCH / "results.json"
PAGE = BENCH.parent / "docs" / "performance.md"
CHART = PAGE.with_suffix(".svg")

Results = dict[str, Any]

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
        text += (
            " **The sizes were smaller than the targets name, so those verdicts are not final.**"
        )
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


def _ratio_row(results: Results, what: str, names: Iterable[str], least: float) -> tuple[str, ...]:
    """The range is of the rounds' own ratios."""
    found = results["compare"]
    best = min(names, key=lambda name: found["busy"][name]["us_per_move"])
    ratio = found["busy"][best]["us_per_move"] / found["busy"]["tavola"]["us_per_move"]
    pairs = zip(found["rounds"][best], found["rounds"]["tavola"], strict=True)
    ratios = [theirs / ours for theirs, ours in pairs]
    figure = f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    measure = f"{what}'s CPU per move, divided by Tavola's"
    return measure, f"{least} or more", figure, _verdict(ratio >= least)


def _growth_row(what: str, small: float, large: float, unit: str) -> tuple[str, ...]:
    figure = f"{large:.3g} against {small:.3g} {unit}"
    return what, "within 1.5 times", figure, _verdict(large <= 1.5 * small)


def _latency_row(what: str, found: Results, note: str = "", sound: bool = True) -> tuple[str, ...]:
    figure = f"p99 {found['p99_ms']:.1f} ms, p50 {found['p50_ms']:.1f} ms{note}"
    measure = f"{what}, {found['moves_per_s']:,.0f} moves a second"
    return measure, "p99 under 50 ms", figure, _verdict(found["p99_ms"] < 50 and sound)


def _verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def targets(results: Results) -> str:
    kb = dict(results["memory"]["kb_per_table"])
    ours = kb.pop("tavola")
    crowd, watched, bots = results["crowd"], results["spectators"], results["bots"]
    early, late = results["long_game"]["early"], results["long_game"]["late"]
    few, many = results["stored_tables"]["few"], results["stored_tables"]["many"]
    ages = f"Move {late['move']:,} against move {early['move']:,}"
    sizes = f"with {many['tables']:,} stored tables against {few['tables']:,}"
    rows = [
        _ratio_row(results, "boardgame.io", ["boardgameio"], 7),
        _ratio_row(results, "State-synced Colyseus", STATE_SYNC, 1.2),
        ("Memory per idle table", "under 45 KB", f"{ours:.1f} KB", _verdict(ours < 45)),
        (
            "Memory per idle table against the peers",
            "below both",
            f"boardgame.io {kb['boardgameio']:.1f} KB, Colyseus {kb['colyseus_at_once']:.1f} KB",
            _verdict(ours < min(kb["boardgameio"], kb["colyseus_at_once"])),
        ),
        _latency_row(
            f"{crowd['sockets']:,} sockets",
            crowd,
            f", in {crowd['resident_mb']} MB",
            sound=crowd["moves_per_s"] >= 0.95 * crowd["offered_per_s"],
        ),
        (
            f"Views made per move for {watched['spectators']:,} spectators",
            "1",
            f"{watched['views_per_move']:g}",
            _verdict(watched["views_per_move"] == 1),
        ),
        _latency_row("Other tables beside those spectators", watched),
        _growth_row(f"{ages}: latency", early["p50_ms"], late["p50_ms"], "ms"),
        _growth_row(f"{ages}: CPU", early["us_per_move"], late["us_per_move"], "µs"),
        _growth_row(f"A lobby page {sizes}", few["lobby_ms"], many["lobby_ms"], "ms"),
        _growth_row(f"Start-up {sizes}", few["start_s"], many["start_s"], "s"),
        *(
            (
                f"CPU per move of `{game}`",
                "under 250 µs",
                f"{found['us_per_move']:.0f} µs",
                _verdict(found["us_per_move"] < 250),
            )
            for game, found in results["games"].items()
        ),
        _latency_row(
            f"People beside {bots['bot_tables']} tables of searching bots",
            bots,
            f"; the bots made {bots['bot_moves']:,} moves",
        ),
    ]
    return table(("Measure", "Target", "Figure", "Verdict"), rows)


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
    for part in (machine, comparison, targets):
        before, _, after = re.split(f"<!-- /?{part.__name__} -->", page)
        page = (
            f"{before}<!-- {part.__name__} -->\n{part(results)}\n<!-- /{part.__name__} -->{after}"
        )
    return page


def main() -> None:
    results = json.loads(RESULTS.read_text(encoding="utf-8"))
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8"), results), encoding="utf-8")
    CHART.write_text(chart(results), encoding="utf-8")
    print(targets(results))


if __name__ == "__main__":
    main()
