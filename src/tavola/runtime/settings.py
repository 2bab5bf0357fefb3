"""The operator's numbers for the runtime."""

from tavola.table.settings import Amount, CoreSettings, Section, Whole


class BotSettings(Section, frozen=True):
    pause_s: Amount = 0.7  # so that a bot's move is easy to follow
    think_s: Amount = 1.0
    processes: Whole = 0  # 0: one fewer than the machine has cores


class RuntimeSettings(CoreSettings, frozen=True):
    bots: BotSettings = BotSettings()
