import pytest

from tavola.kit import Fault, check
from tests.kit import secretive

FAULTS = [
    ("AsksOnlyWhoCanAnswer", "leak", "is asked only when"),
    ("AsksOnlyWhoCanAnswerAndCounts", "leak", "is asked only when"),
    ("RefusesAnOfferByTheOtherHand", "leak", "a refusal"),
    ("AnnouncesTheNewHand", "leak", ".cards"),
    ("TellsTheWrongSeat", "leak", ".cards"),
    ("ShowdownNamesAKeptCard", "leak", "events[0].card"),
    ("AnnouncesATotalWhileDrawing", "leak", "].card"),
    ("AnnouncesASealedBid", "leak", "chose in secret"),
    ("KeepsADerivedSecret", "resample", "`state.unguarded`"),
    ("KeepsADrawnSecret", "resample", "`state.joker`"),
    ("OnlyReordersTheHand", "resample", "`state.hands["),
    ("DeckWithoutSecrets", "resample", "`secrets = False`"),
    ("BidsWithoutSecrets", "resample", "`state.bids["),
]


@pytest.mark.parametrize(("name", "kind", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_secret_that_is_given_away_is_found(name, kind, words):
    with pytest.raises(Fault) as caught:
        check(getattr(secretive, name), matches=12)
    assert (caught.value.kind, words in caught.value.message) == (kind, True), caught.value


@pytest.mark.parametrize("seed", [0, 100])
@pytest.mark.parametrize("game", ["Fence", "Auction", "Swaps", "PushYourLuck"])
def test_a_public_outcome_and_a_private_draw_are_no_leak(game, seed):
    assert check(getattr(secretive, game), matches=20, seed=seed).notes == []
