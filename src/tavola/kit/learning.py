"""A PettingZoo AEC environment for a game with parts or an encoder. It needs `tavola[rl]`."""

import secrets
from array import array
from collections.abc import Mapping
from typing import Any

import msgspec

from tavola.bots import Encoder
from tavola.bots.drafts import Draft, StepwiseMove, no_choices
from tavola.catalog.advice import place_of
from tavola.catalog.definition import DefinitionError, fewest_players
from tavola.catalog.loading import AnyGame, find_game
from tavola.rules import Action, Chance, Match, Result, Seat, log

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. Run: pip install "tavola[rl]"') from None

__all__ = ["GameEnv"]

Observation = dict[str, NDArray[Any]]

_FLOAT, _BYTE = np.dtype(np.float32), np.dtype(np.int8)


class GameEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """Agent `player_N` has seat N. Among the seats that are awaited, a seeded draw picks who acts.

    Timers run out when nobody is awaited; in real time each step also takes `step_s`. A game is
    truncated after `max_moves` log entries.
    """

    def __init__(
        self,
        game: AnyGame,
        players: int | None = None,
        options: Any = None,
        *,
        max_moves: int = 10_000,
        step_s: float = 0.25,
        render_mode: str | None = None,
    ) -> None:
        box = find_game(game)
        size = fewest_players(box.rules, options) if players is None else players
        self.metadata = {"name": box.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.rules = box.rules
        self.max_moves = max_moves
        self.step_s = step_s
        self.match = Match(box.rules, size, options)  # the true state: not for an agent's eyes
        written = box.load_encoder()
        encoder = (written or box.rules.derived_encoding)(size, self.match.options)
        if encoder is None:
            raise DefinitionError(f"{place_of(box.rules)}: {box.name} has no `Encoder`")
        self.encoder = encoder
        self._derived = None if isinstance(encoder, Encoder) else encoder
        self._no_choices = no_choices(self._derived) if self._derived else b""
        self.possible_agents = [f"player_{seat}" for seat in range(size)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._chance = Chance(secrets.token_bytes(32))
        self._choices: Mapping[int, Action | Draft] = {}
        self._move: StepwiseMove | None = None  # the selected agent's, if the encoding is derived
        features = len(self._features(0)) // _FLOAT.itemsize
        count = self.encoder.action_count
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the last one's stream goes on. The game's options were fixed at first."""
        if seed is not None:
            self._chance = Chance(int(seed))
        table_seed = self._chance.below(1 << 64)
        self.match = Match(self.rules, self.match.players, self.match.options, table_seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, float]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> Observation:
        """The mask is all zeros for an agent that is not selected."""
        mask, move = bytearray(self.encoder.action_count), None
        if agent == self.agent_selection:
            move = self._move
            for index in self._choices:
                mask[index] = 1
        features = bytearray(move.features() if move else self._features(self._seats[agent]))
        return {
            "observation": np.frombuffer(features, _FLOAT),
            "action_mask": np.frombuffer(mask, _BYTE),
        }

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or (chosen := self._choices.get(int(action))) is None:
            raise ValueError(f"action {action} is masked out for {agent}")
        if self._move and type(chosen) is Draft:
            chosen = self._move.take(int(action))
        if not isinstance(chosen, Action):
            assert self._move
            self._choices = self._move.options
            return
        match, seat = self.match, self._seats[agent]
        if self._derived:  # The parts have just offered it, and their values cannot change.
            match.apply(log.Act(match.time, seat, chosen))
        else:
            match.act(seat, chosen)
        if self.rules.realtime:
            match.advance(self.step_s)
        self._move_on()

    def render(self) -> str | None:
        """A spectator's view, as JSON."""
        if self.render_mode != "ansi":
            return None
        return msgspec.json.format(msgspec.json.encode(self.match.game.view(None))).decode()

    def close(self) -> None:
        pass

    def _features(self, seat: Seat) -> bytes:
        """As 32-bit floats, for a seat that is not in the middle of a move."""
        features = self.encoder.encode(seat, self.match.game.view(seat))
        if isinstance(features, bytes):
            return features + self._no_choices
        return array("f", features).tobytes()

    def _offer_choices(self, seat: Seat) -> None:
        game = self.match.game
        if isinstance(self.encoder, Encoder):
            offers = [*game.legal(seat), *game.samples(seat, self._chance)]
            self._choices = self.encoder.choices(seat, game.view(seat), offers)
        else:
            self._move = StepwiseMove(self.encoder, game, seat)
            self._choices = self._move.options

    def _move_on(self) -> None:
        match = self.match
        self._choices, self._move = {}, None
        while not match.result and match.seq <= self.max_moves:
            if self._derived and (offer := self._derived.plain_offer(match.game)):
                seat, self._choices = offer
                self.agent_selection = self.possible_agents[seat]
                return
            awaited = match.awaited()
            for seat in self._chance.shuffled(awaited) if len(awaited) > 1 else awaited:
                self._offer_choices(seat)
                if self._choices:
                    self.agent_selection = self.possible_agents[seat]
                    return
            if (timer := match.next_timer()) is None:
                raise RuntimeError("nobody has a move and no timer runs; try `tavola check`")
            match.enter(timer)
        if match.result:
            self._finish(match.result)
        else:
            self.truncations = dict.fromkeys(self.agents, True)

    def _finish(self, result: Result) -> None:
        sides = {self.match.game.team(seat) for seat in range(self.match.players)}
        drawn = not result.winners and len(sides) > 1
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = 0.0 if drawn else 1.0 if seat in result.winners else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"score": result.scores[seat]}
        self._accumulate_rewards()
