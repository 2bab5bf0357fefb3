"""Shuffling, cutting and dealing."""

from itertools import islice

from tavola.games.watten.rules.cards import PACKETS, Card
from tavola.games.watten.rules.deal import Deal, Secrets
from tavola.games.watten.rules.presets import HouseRules
from tavola.rules import Seat


def deal_out(
    rules: HouseRules, players: int, number: int, forehand: Seat, pack: list[Card]
) -> tuple[Deal, Secrets]:
    """Deal a shuffled pack from its first card, which under Schlecken is the one that was cut."""
    dealer = (forehand - 1) % players
    cutter = (dealer - 1) % players
    namers = forehand, forehand if rules.forehand_names_both else dealer
    deal = Deal(players, number, forehand, dealer, namers, leader=forehand)
    hands: list[list[Card]] = [[] for _ in range(players)]
    cards = iter(pack)
    if rules.schlecken:
        for seat in (cutter, dealer, cutter):
            card = next(cards)
            if card not in rules.top_cards:
                break  # It goes under the pack.
            hands[seat].append(card)
            deal.licked += ((seat, card),)
    size = 0
    for packet in PACKETS:
        size += packet
        for step in range(players):
            hand = hands[(forehand + step) % players]
            hand += islice(cards, size - len(hand))
    return deal, Secrets(hands)
