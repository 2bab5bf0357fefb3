from tavola import Game
from tests.support.cards import Cards


def test_a_subclass_is_a_game_of_its_own():
    class CardDuel(Cards):
        pass

    assert (CardDuel.name, CardDuel.title) == ("card_duel", "Card duel")
    assert (Cards.name, Cards.title) == ("cards", "Cards")


def test_a_subclass_with_its_own_name_gets_a_title_from_it():
    class Variant(Cards):
        name = "quick_cards"
        version = 2

    assert (Variant.name, Variant.title) == ("quick_cards", "Quick cards")


def test_another_version_keeps_the_name_and_title_that_its_tables_were_stored_under():
    class First(Cards):
        name = "snap"
        title = "Snap!"

    class Third(First):
        version = 3

    class Second(Third):
        version = 2

    assert {(each.name, each.title) for each in (Second, Third)} == {("snap", "Snap!")}


def test_a_game_keeps_its_name_when_it_raises_its_version_over_a_shared_base():
    class TrickTaking(Game):
        pass

    class Hearts(TrickTaking):
        version = 2

    assert Hearts.name == "hearts"
