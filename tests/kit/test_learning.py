from collections import Counter

import pytest
from pettingzoo.test import api_test, seed_test

from tavola import Box, Chance, Decision
from tavola.bots import Encoder, PolicyBot
from tavola.catalog.loading import DefinitionError, find_game
from tavola.kit.learning import GameEnv
from tests.kit.games import FOUR, Duel

# PettingZoo's advice to all but its own environments, on the layout that its own card games use.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be"),
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]


class DuelEncoder(Encoder):
    action_count = 12

    def index(self, seat, view, action):
        return action.card

    def encode(self, seat, view):
        return self.many_hot(view["hand"], 12) + self.many_hot(view["laid"], 12)


DUEL = Box(Duel, encoder=f"{__name__}:DuelEncoder")


def play_out(env, seed=0):
    """Each agent's last reward, and whether it was terminated and truncated."""
    env.reset(seed)
    chance, ends = Chance(seed, stream=1), {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
            env.step(None)
        else:
            assert reward == 0
            env.step(chance.choice(observation["action_mask"].nonzero()[0]))
    return [ends[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("game", FOUR)
def test_pettingzoos_api_test_passes(game):
    api_test(GameEnv(game, players=find_game(game).rules.players[-1]), num_cycles=150)


@pytest.mark.parametrize("game", FOUR)
def test_pettingzoos_seed_test_passes(game):
    seed_test(lambda: GameEnv(game), num_cycles=150)


@pytest.mark.parametrize("game", FOUR)
def test_a_whole_game_ends_with_its_winners_rewarded(game):
    env = GameEnv(game, players=2)
    ends = play_out(env)
    winners = env.match.result.winners
    rewards = [1 if seat in winners else -1 if winners else 0 for seat in (0, 1)]
    assert ends == [(reward, True, False) for reward in rewards]


def test_a_game_that_runs_too_long_is_truncated_without_reward():
    assert play_out(GameEnv(DUEL, max_moves=3)) == [(0, False, True)] * 2


def test_either_of_two_simultaneous_actors_may_be_first():
    env, first = GameEnv("brawl"), Counter()
    for seed in range(40):
        env.reset(seed)
        first[env.agent_selection] += 1
    assert min(first["player_0"], first["player_1"]) >= 10


def test_resets_without_a_seed_deal_anew_and_follow_from_the_last_seed():
    def deals():
        env = GameEnv(DUEL)
        return [(env.reset(seed), env.match.game.hands)[1] for seed in (5, None, None)]

    assert deals() == deals()
    assert deals()[1] != deals()[2]


def test_a_masked_action_is_an_error_that_changes_nothing():
    env = GameEnv(DUEL)
    env.reset(0)
    with pytest.raises(ValueError, match="masked out"):
        env.step(env.match.game.hands[1][0])
    assert (env.match.seq, env.agent_selection) == (1, "player_0")


def test_a_game_without_an_encoder_says_so():
    with pytest.raises(DefinitionError, match="has no `Encoder`"):
        GameEnv(Duel)


def test_a_policy_at_the_table_is_given_what_it_saw_in_training():
    given = []

    class Highest(PolicyBot):
        encoder = DuelEncoder

        def policy(self, features, mask):
            given.extend([features, mask])
            return max(index for index, allowed in enumerate(mask) if allowed)

    env = GameEnv(DUEL)
    env.reset(3)
    action = Highest().choose(Decision.at(env.match, 0, Highest, Chance(0)))
    seen = env.observe("player_0")
    assert given == [list(seen["observation"]), list(seen["action_mask"])]
    assert action.card == max(env.match.game.hands[0])
