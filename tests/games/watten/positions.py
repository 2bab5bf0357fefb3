"""Matches that begin from cards of a test's choosing."""

from tavola import Chance, Match, Play
from tavola.games.watten.rules.actions import Keep, NameSchlag, NameTrump, PlayCard, ShowCard
from tavola.games.watten.rules.dealing import deal_out
from tavola.games.watten.rules.game import Watten
from tests.games.watten.notation import CODES, RANK_LETTERS, SUIT_LETTERS, parse

TABLES = [
    ("tirol-blind", 4),
    ("legacy", 4),
    *((preset, players) for preset in ("tirol-open", "bavarian") for players in (2, 3, 4)),
]


def card(code):
    return CODES.index(code)


def position(preset, *hands, scores=None, cut="", **options):
    """Seat 0 is forehand. Hands are filled up to five; `cut` is what turns up at the cut."""
    match = Match(Watten, len(hands), {"preset": preset, **options})
    game, hands, cut = match.game, [parse(hand) for hand in hands], parse(cut)
    rules = game.rules
    placed = {*cut, *(card for hand in hands for card in hand)}
    rest = [card for card in rules.pack if card not in placed]
    rest.sort(key=lambda card: card not in rules.top_cards)
    for hand in hands:
        hand += [rest.pop() for _ in range(5 - len(hand))]
    if rules.schlecken and not cut:
        cut = [rest.pop()]
    packets = [*(hand[:3] for hand in hands), *(hand[3:] for hand in hands)]
    pack = [*cut, *(card for packet in packets for card in packet), *rest]
    game.deal, game.hidden = deal_out(rules, len(hands), 1, 0, pack)
    game.scores = tuple(scores or (0,) * len(hands))
    match.last = Play(len(hands), Chance(1))
    game.begin_deal(match.last)
    return match


def name(match, schlag, trump):
    """Name aloud, by letters: `name(match, "U", "H")`."""
    deal = match.game.deal
    if deal.phase == "keeping":
        match.act(deal.dealer, Keep())
    match.act(deal.namers[0], NameSchlag(RANK_LETTERS.index(schlag)))
    match.act(deal.namers[1], NameTrump(SUIT_LETTERS.index(trump)))
    return match


def show(match, schlag_card, trump_card):
    for seat, code in zip(match.game.deal.namers, (schlag_card, trump_card), strict=True):
        match.act(seat, ShowCard(card(code)))
    return match


def play(match, cards):
    for played in parse(cards):
        match.act(match.game.deal.turn, PlayCard(played))
    return match


def playable(match):
    legal = match.legal(match.game.deal.turn)
    return {CODES[action.card] for action in legal if isinstance(action, PlayCard)}


def heard(match, viewer, kind):
    return [event for event in match.last.events(viewer) if isinstance(event, kind)]


def random_steps(match, chance):
    """Play to the end, yielding each seat and action just before it is applied."""
    while match.result is None:
        seat = chance.choice(match.awaited())
        action = chance.choice(match.legal(seat))
        yield seat, action
        match.act(seat, action)
