import pytest
from pettingzoo.test import api_test, seed_test

from tavola import Chance, Match, kit
from tavola.bots import Decision, MctsBot, PolicyBot
from tavola.catalog.loading import find_game, load_module
from tavola.kit.learning import GameEnv
from tests.examples.files import PARTS_EXAMPLES
from tests.kit.games import EXAMPLES
from tests.parts.sandbox import assert_json_views_agree

each_example = pytest.mark.parametrize("file", PARTS_EXAMPLES, ids=lambda file: file.stem)


@each_example
def test_it_has_no_fault(file):
    assert kit.check(file, matches=1, seed=2).finished


@each_example
def test_it_writes_no_secrecy_and_no_encoder(file):
    box = find_game(file)
    assert not {"view", "resample", "pieces", "legal"} & vars(box.rules).keys()
    assert (box.encoder, box.ui, box.rules.safe_to_sample) == (None, None, True)


@each_example
def test_a_table_sends_the_bytes_of_each_view(file):
    rules, chance = find_game(file).rules, Chance(1)
    match = Match(rules, rules.players[-1])
    json_views = match.game.json_views()
    while match.result is None and match.seq < 150:
        seat = chance.choice(match.awaited())
        match.act(seat, match.game.random_action(seat, chance))
        assert_json_views_agree(match.game, json_views)


@each_example
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_pettingzoos_tests(file):
    api_test(GameEnv(file), num_cycles=30)
    seed_test(lambda: GameEnv(file), num_cycles=30)


class Hasty(MctsBot):
    playouts = 2
    longest_playout = 5
    lookahead = 0


class FirstAllowed(PolicyBot):
    def policy(self, features, mask):
        return mask.index(1)


@each_example
@pytest.mark.parametrize("bot", [Hasty, FirstAllowed])
def test_the_general_bots_make_legal_moves(file, bot):
    match, chance = Match(find_game(file).rules), Chance(0)
    while not match.result and match.seq < 12:
        seat = match.awaited()[0]
        match.act(seat, bot().choose(Decision.at(match, seat, bot, chance)))
    assert match.seq > 3


def test_a_move_of_several_choices_is_several_steps_for_a_learner_and_one_entry():
    env = GameEnv(EXAMPLES / "hearts.py")
    env.reset(seed=0)
    agent, seen = env.agent_selection, []
    for _ in range(3):
        assert (env.agent_selection, env.match.seq) == (agent, 1)
        seen.append(env.observe(agent))
        env.step(seen[-1]["action_mask"].argmax())
    assert [each["action_mask"].sum() for each in seen] == [13, 12, 11]
    assert len({each["observation"].tobytes() for each in seen}) == 3
    assert env.match.seq == 2


def test_a_policy_sees_at_the_table_what_it_saw_in_training():
    env, heard = GameEnv(EXAMPLES / "hearts.py"), []
    env.reset(seed=0)

    class Listener(FirstAllowed):
        def policy(self, features, mask):
            heard.append((features, mask))
            return super().policy(features, mask)

    seat = env.possible_agents.index(env.agent_selection)
    Listener().choose(Decision.at(env.match, seat, Listener, Chance(0)))
    assert len(heard) == 3
    for features, mask in heard:
        seen = env.observe(env.agent_selection)
        assert (list(seen["observation"]), list(seen["action_mask"])) == (
            pytest.approx(features),
            mask,
        )
        env.step(mask.index(1))


def test_hoax_has_the_rules_of_its_version_with_hooks():
    by_hand, hoax = load_module(EXAMPLES / "hooks/hoax.py"), load_module(EXAMPLES / "hoax.py")

    def name(action):
        kind = type(action).__struct_config__.tag.replace("allow", "decline")
        return kind, getattr(action, "role", None), getattr(action, "target", None)

    for seed in range(20):
        players, chance = 2 + seed % 4, Chance(seed)
        ours, theirs = Match(hoax.Hoax, players, seed=seed), Match(by_hand.Hoax, players)
        while not ours.result:
            theirs.game.cards = [
                card for pile in (*ours.game.hands, ours.game.deck) for card in pile
            ]
            assert ours.awaited() == theirs.awaited()
            seat = chance.choice(ours.awaited())
            known = [player.card for player in theirs.game.view(seat).players]
            assert [hand[0] for hand in ours.game.view(seat).hands] == known
            offered = {name(action): action for action in theirs.legal(seat)}
            assert set(map(name, ours.game.all_actions(seat))) == offered.keys()
            action = ours.game.random_action(seat, chance)
            ours.act(seat, action)
            theirs.act(seat, offered[name(action)])
        assert ours.result == theirs.result


def test_both_dice_must_be_played_even_where_one_would_bear_off_the_last_checker():
    backgammon = load_module(EXAMPLES / "backgammon.py")
    last_on_the_four = backgammon.Prospect(checkers=(4,), blocked=frozenset(), dice=(1, 6))
    assert backgammon.best_hops(last_on_the_four) == [(4, 3)]
