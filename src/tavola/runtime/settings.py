"""The operator's numbers for the runtime."""

from typing import Annotated

from msgspec import Meta

from tavola.table.settings import Amount, CoreSettings, Section, Whole


class BotSettings(Section, frozen=True):
    pause_s: Amount = 0.7  # so that a bot's move is easy to follow
    think_s: Amount = 1.0
    processes: Whole = 0  # for each bot of each game; 0: one fewer than the machine has cores
    memory_mb: Whole = 2048  # for each of those processes; 0: no limit
    tournament_tables: Annotated[int, Meta(ge=1)] = 8  # of these bots alone, at once in each


class RuntimeSettings(CoreSettings, frozen=True):
    watchdog_s: Amount = 3  # for one call of a game's code, before it counts as stuck; 0: for ever
    bots: BotSettings = BotSettings()
