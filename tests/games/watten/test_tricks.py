import pytest

from tavola import Refusal
from tavola.games.watten.rules.options import WattenOptions, house_rules
from tavola.games.watten.rules.presets import PRESETS
from tavola.games.watten.rules.ranking import ranking
from tests.games.watten.notation import CODES, RANK_LETTERS, SUIT_LETTERS, parse
from tests.games.watten.positions import name, play, playable, position, show


def order_of(rules, schlag, trump):
    return ranking(rules, RANK_LETTERS.index(schlag), SUIT_LETTERS.index(trump))


@pytest.mark.parametrize(
    ("preset", "schlag", "trump", "trick", "winner"),
    [
        ("legacy", "U", "L", "SU EX S9 L7", 1),
        ("legacy", "U", "L", "SK HA SX EO", 1),
        ("legacy", "9", "H", "E9 S9 HA L9", 1),
        ("legacy", "9", "H", "E9 HX H9 HA", 3),
        ("legacy", "K", "S", "EA W E7 LA", 2),
        ("legacy", "K", "S", "W S7 HA EA", 2),
        ("legacy", "W", "S", "SA HA W S7", 3),
        ("tirol-blind", "9", "H", "E9 HX H9 HA", 2),
        ("tirol-blind", "A", "E", "EA SA E7 EK", 3),
        ("tirol-blind", "W", "L", "LA L7 W SA", 3),
        ("tirol-open", "W", "L", "SA L7 S7 HA", 2),
        ("tirol-open", "O", "H", "W S7 LA EA", 2),
        ("bavarian", "X", "L", "LX E7 S7 HK", 4),
        ("bavarian", "7", "L", "H7 L7 E7 LA", 3),
        ("bavarian", "K", "H", "EK HA SK H7", 1),
        ("bavarian", "O", "E", "S8 SA S7 EO", 3),
    ],
)
def test_the_best_card_takes_the_trick(preset, schlag, trump, trick, winner):
    assert order_of(PRESETS[preset], schlag, trump).winner(parse(trick)) + 1 == winner


@pytest.mark.parametrize(
    ("options", "trick", "winner"),
    [
        ({"guater": True}, "H9 HX", 2),
        ({"weli_trump": True}, "EA W", 2),
        ({"weli_trump": True}, "W H7", 2),
        ({"kritische": True}, "E7 W S7 H9", 2),
        ({"kritische": True}, "W HK", 2),
    ],
)
def test_options_change_the_order_of_the_cards(options, trick, winner):
    rules = house_rules(4, WattenOptions(preset="tirol-open", **options))
    assert order_of(rules, "9", "H").winner(parse(trick)) + 1 == winner


LEGAL_CARDS = {
    "H7 E9 LA": ("H7", "H7 E9", "H7 E9", "any"),
    "H9 E9 LA": ("H9", "any", "any", "any"),
    "HX S8 LA": ("HX", "any", "HX", "any"),
}


@pytest.mark.parametrize("hand", LEGAL_CARDS)
@pytest.mark.parametrize(
    ("column", "preset"), list(enumerate(["legacy", "tirol-blind", "tirol-open", "bavarian"]))
)
def test_a_seer_answers_a_trump_lead_as_the_preset_says(hand, column, preset):
    # The dealer gives Herz with the 8, and is rid of it before the Ober is led.
    match = position(preset, "S9 L9 HO SK", "S7 E8 L7", "SX EX L8", f"H8 SU {hand}")
    if preset == "tirol-blind":
        show(match, "S9", "H8")
    elif preset != "legacy":
        name(match, "9", "H")
    play(match, "S9 E8 SX H8  L9 L7 EX SU  HO S7 L8")
    allowed = LEGAL_CARDS[hand][column]
    assert playable(match) == set((hand if allowed == "any" else allowed).split())


def test_a_revoke_is_refused_with_the_rule():
    match = play(name(position("tirol-open", "HO", "H7 LA"), "9", "H"), "HO")
    with pytest.raises(Refusal, match="a trump or a Linker"):
        play(match, "LA")


def test_a_linker_led_binds_nobody():
    match = play(name(position("tirol-open", "E9", "H7 LA"), "9", "H"), "E9")
    assert "LA" in playable(match)


def test_the_guater_led_binds_as_a_trump_does():
    match = name(position("tirol-open", "HX", "H7 SA SK SO SU", guater=True), "9", "H")
    assert playable(play(match, "HX")) == {"H7"}


def test_a_blind_player_is_never_bound():
    match = show(position("tirol-blind", "S9 HO", "H7 LA", "", "H8"), "S9", "H8")
    assert len(playable(play(match, "HO"))) == 5


def test_a_trump_led_by_a_blind_player_binds_the_seers_and_not_whoever_is_fourth():
    hands = "H8 E7 L7 LX LU", "SK SO S7 HO H7", "EA HA SU", "S9 SX EU H9"
    match = play(position("legacy", *hands), "E7 H7 EA H9")
    assert match.game.deal.tricks[0].winner == 2
    play(match, "SU")
    assert playable(match) == {"S9", "SX"}
    play(match, "S9 L7")
    assert playable(match) == {"SK", "SO", "S7", "HO"}


def test_under_a_schell_trump_the_weli_is_forced_out_of_a_legacy_seer():
    match = position("legacy", "HK S8", "S7", "SX", "S9 W EA EO EU")
    assert playable(play(match, "S8 S7 SX")) == {"S9", "W"}


@pytest.mark.parametrize("dealers", ["H8", "E8", "L8"])
def test_a_weli_dealt_first_is_the_rechter_and_makes_schell_trump(dealers):
    view = position("legacy", "W", "", "", dealers).game.view(0)
    assert CODES[order_of(view.rules, RANK_LETTERS[view.schlag], "S").rechter] == "W"
    assert SUIT_LETTERS[view.trump] == "S"


def bavarian(second, third):
    return name(position("bavarian", "LX L8", second, third, "L9 HA HO HU H8"), "X", "L")


def test_the_rechter_led_first_calls_for_trump_or_kritisch():
    match = play(bavarian("L7 E7 SX SA SK", "LA EA EK EO EU"), "LX")
    assert playable(match) == {"L7", "E7"}
    assert playable(play(match, "L7")) == {"LA"}


def test_a_kritischer_that_falls_frees_the_rest():
    match = play(bavarian("L7 E7 SX SA SK", "LA EA EK EO EU"), "LX E7")
    assert len(playable(match)) == 5


def test_the_leaders_partner_need_not_give_up_a_kritischer():
    match = play(bavarian("L7 E7 SX SA SK", "HK EA EK EO EU"), "LX L7")
    assert len(playable(match)) == 5


def test_the_rechter_binds_nobody_after_the_first_trick():
    match = play(bavarian("L7 E7 SX SA SK", "LA EA EK EO EU"), "L8 SA EA HA  LX")
    assert len(playable(match)) == 4


def test_a_rechter_that_is_a_kritischer_binds_nobody():
    match = name(position("bavarian", "HK", "H8 SA"), "K", "H")
    assert len(playable(play(match, "HK"))) == 5
