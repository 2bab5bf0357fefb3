"""Information-set Monte Carlo tree search, for any game that takes turns.

Each playout starts from a fresh resampled state, and all playouts share one tree of moves. A move
is judged against the times when it was available, since not every guess allows it. Where play is
certain (no secrets, no draws, one mover), finished lines are proven and not merely averaged, and
an exact look ahead first rules out the moves that lose by force. A move of several choices takes
one level of the tree for each.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf, log, sqrt
from time import perf_counter, thread_time
from typing import ClassVar, TypeAlias

from msgspec import msgpack

from tavola.bots.bot import Bot, Decision
from tavola.bots.drafts import Draft, first_steps, steps_now
from tavola.bots.lookahead import Lookahead, WatchedChance
from tavola.rules import Action, Chance, Choice, Game, Play, Seat

_Step: TypeAlias = Action | Draft
_Turn: TypeAlias = tuple[Seat, Sequence[_Step]] | None

_MOVES_AT_A_TIME = 16  # between two looks at the clock
_NEAR_THE_END = 60  # moves of random play; farther out, looking ahead finds nothing
_LOOKAHEAD_S = 0.25  # of processor time, which bounds it where moves are slow


def _key(step: _Step) -> bytes:
    """An action that holds a list has no hash."""
    return msgpack.encode((step.kind.__name__, step.chosen) if isinstance(step, Draft) else step)


class _Node:
    __slots__ = ("available", "children", "mover", "proven", "reward", "visits", "width")

    def __init__(self, mover: Seat) -> None:
        self.mover = mover  # whose move led here; `reward` is theirs
        self.children: dict[tuple[Seat, bytes], _Node] = {}
        self.available = 1
        self.visits = 0
        self.reward = 0.0
        self.width = 0  # how many moves lead on from here
        self.proven: list[float] | None = None

    @property
    def value(self) -> float:
        return self.proven[self.mover] if self.proven else self.reward / self.visits

    def merit(self, seat: Seat, step: _Step) -> tuple[float, ...]:
        """Of a step from here, once the search is over."""
        child = self.children.get((seat, _key(step)))
        if child is None:
            return (0, 0)
        if self.proven:
            return (child.value if child.proven else -1, child.visits)
        return (-1 if child.proven and child.value == 0 else 0, child.visits, child.value)

    def prove(self) -> None:
        settled = [child for child in self.children.values() if child.proven]
        best = max(settled, key=lambda child: child.value, default=None)
        if best and (best.value == 1 or len(settled) == self.width):
            self.proven = best.proven


class _Playout:
    """A guessed state, played on without a log."""

    def __init__(self, decision: Decision, dice: WatchedChance) -> None:
        self.game: Game = decision.sample()
        self.seats = range(decision.players)
        self.chance = decision.chance
        self.dice = dice
        self.timers = dict(decision.timers)
        self.certain = not self.game.secrets and sum(map(self.game.awaits, self.seats)) == 1
        dice.drawn = False

    def turn(self) -> _Turn:
        """Who moves next, and their choices."""
        if (seat := self._mover()) is None:
            return None
        steps = steps_now(self.game, seat, self.chance)
        drafts = sum(isinstance(step, Draft) for step in steps)
        self.certain &= drafts == len(self.game.open_actions(seat))
        return (seat, steps) if steps else None

    def _mover(self) -> Seat | None:
        """Timers run out only while nobody is awaited."""
        game = self.game
        while game.result() is None:
            if awaited := [seat for seat in self.seats if game.awaits(seat)]:
                self.certain &= len(awaited) == 1
                return awaited[0] if len(awaited) == 1 else self.chance.choice(awaited)
            if not self.timers:
                break
            name = min(self.timers, key=self.timers.__getitem__)
            waited = self.timers.pop(name)
            self.timers = {other: left - waited for other, left in self.timers.items()}
            play = Play(len(self.seats), self.dice)
            game.on_timer(name, play)
            self._note(play)
            if name in self.timers and not any(map(game.awaits, self.seats)):
                break  # a timer that only restarts itself would keep us here
        return None

    def take(self, seat: Seat, step: _Step) -> _Turn:
        if isinstance(step, Draft):
            following = step.follow(self.game, seat)
            if isinstance(following, Choice):
                self.certain &= not following.free
                return seat, [step.with_value(value) for value in following.values]
            step = following
        self._apply(seat, step)
        return self.turn()

    def play_on(self, turn: _Turn, moves: int, out_of_time: Callable[[], bool]) -> None:
        if turn is None or not moves:
            return
        self._apply(turn[0], _at_random(self.game, *turn, self.chance))
        moves -= 1
        while moves and not out_of_time() and self._mover() is not None:
            play = Play(len(self.seats), self.chance)
            if not (made := self.game.play_at_random(play, min(moves, _MOVES_AT_A_TIME))):
                break
            self._note(play)
            moves -= made

    def _apply(self, seat: Seat, action: Action) -> None:
        play = Play(len(self.seats), self.dice)
        self.game.apply(seat, action, play)
        self._note(play)

    def rewards(self) -> list[float]:
        """1 for a win and 0 for a loss. Sides that tie, or have not finished, share it."""
        result, teams = self.game.result(), [self.game.team(seat) for seat in self.seats]
        if result and result.winners:
            share = 1 / len({teams[seat] for seat in result.winners})
            return [share * (seat in result.winners) for seat in self.seats]
        sides = len(set(teams))
        return [1 / sides if sides > 1 else 0.0 if result else 0.5] * len(teams)

    def _note(self, play: Play) -> None:
        self.certain &= not self.dice.drawn
        for name, seconds in play.timers.items():
            if seconds is None:
                self.timers.pop(name, None)
            else:
                self.timers[name] = seconds


def _at_random(game: Game, seat: Seat, steps: Sequence[_Step], chance: Chance) -> Action:
    step = chance.choice(steps)
    while isinstance(step, Draft):
        following = step.follow(game, seat)
        if not isinstance(following, Choice):
            return following
        step = step.with_value(chance.choice(following.values))
    return step


class MctsBot(Bot):
    """It knows only the rules, so it is strong in short games and weak in very long ones."""

    title = "Tree search"
    searches = True
    exploration: ClassVar[float] = 0.7
    playouts: ClassVar[float] = inf  # with a limit here and time to spare, play is repeatable
    longest_playout: ClassVar[int] = 1000  # moves
    least_playouts: ClassVar[int] = 200  # until it has these, only processor time counts as spent
    lookahead: ClassVar[int] = 4000  # moves to try before the budget starts; 0 turns it off

    @classmethod
    def plays(cls, rules: type[Game]) -> bool:
        return not rules.realtime and rules.can_resample()

    def choose(self, decision: Decision) -> Action:
        candidates, seat, guess = self._candidates(decision), decision.seat, decision.guess
        if len(candidates) == 1:
            return candidates[0]
        assert guess is not None
        steps: Sequence[_Step] = first_steps(guess, seat, candidates)
        dice = WatchedChance(decision.chance.below(1 << 64))
        root = _Node(decision.seat)
        deadline, allowance = perf_counter() + decision.budget_s, thread_time() + decision.budget_s

        def out_of_time() -> bool:
            late = perf_counter() >= deadline
            return late and (root.visits >= self.least_playouts or thread_time() >= allowance)

        while not root.proven and root.visits < self.playouts and not out_of_time():
            self._grow(root, _Playout(decision, dice), (seat, steps), out_of_time)
        node = root
        while True:
            step = max(decision.chance.shuffled(steps), key=partial(node.merit, seat))
            if not isinstance(step, Draft):
                return step
            following = step.follow(guess, seat)
            if not isinstance(following, Choice):
                return following
            node = node.children.get((seat, _key(step))) or _Node(seat)
            steps = [step.with_value(value) for value in following.values]

    def _candidates(self, decision: Decision) -> Sequence[Action]:
        """The moves that are worth sampling. Only processor time limits the search for them."""
        if len(decision.legal) == 1 or not self.lookahead:
            return decision.legal
        allowance = thread_time() + max(_LOOKAHEAD_S, decision.budget_s / 4)

        def out_of_time() -> bool:
            return thread_time() >= allowance

        probe = _Playout(decision, WatchedChance(0))
        if not probe.certain:
            return decision.legal
        probe.play_on((decision.seat, decision.legal), _NEAR_THE_END, out_of_time)
        if probe.game.result() is None:
            return decision.legal
        search = Lookahead(decision.sample(), decision.players, self.lookahead, out_of_time)
        return search.sound_moves(decision.seat, decision.legal)

    def _grow(
        self, root: _Node, playout: _Playout, turn: _Turn, out_of_time: Callable[[], bool]
    ) -> None:
        path = [root]
        while turn and not path[-1].proven and (path[-1].visits or path[-1] is root):
            step, child = self._select(path[-1], *turn, playout.chance)
            path.append(child)
            turn = playout.take(turn[0], step)
        leaf = path[-1]
        if playout.certain and playout.game.result() is not None:
            leaf.proven = playout.rewards()
        if leaf.proven:
            for node in reversed(path[:-1]):
                node.prove()
        else:
            playout.play_on(turn, self.longest_playout, out_of_time)
        rewards = leaf.proven or playout.rewards()
        for node in path:
            node.visits += 1
            node.reward += rewards[node.mover]

    def _select(
        self, node: _Node, seat: Seat, choices: Sequence[_Step], chance: Chance
    ) -> tuple[_Step, _Node]:
        actions = {(seat, _key(action)): action for action in choices}
        node.width = len(actions)
        known = node.children
        for key in actions.keys() & known.keys():
            known[key].available += 1
        if untried := [key for key in actions if key not in known]:
            key = chance.choice(untried)
            known[key] = _Node(seat)
        else:
            key = max(actions, key=lambda key: self._upper_bound(known[key]))
        return actions[key], known[key]

    def _upper_bound(self, node: _Node) -> float:
        return node.value + self.exploration * sqrt(log(node.available) / node.visits)
