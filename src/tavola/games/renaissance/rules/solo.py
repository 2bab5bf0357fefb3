"""Lorenzo il Magnifico, who plays against a lone player with a stack of tokens."""

from tavola.games.renaissance.rules import development, events, faith
from tavola.games.renaissance.rules.components import TOKENS, Colour
from tavola.games.renaissance.rules.position import Lorenzo, Position
from tavola.rules import Play

CARDS_PER_TOKEN = 2


def reveal_token(game: Position, lorenzo: Lorenzo, play: Play) -> None:
    token = lorenzo.latest = game.tokens.pop()
    lorenzo.revealed.append(token)
    play.emit(events.TokenRevealed(token))
    if token == "advance":
        faith.advance_lorenzo(game, lorenzo, 2, play)
    elif token == "shuffle":
        faith.advance_lorenzo(game, lorenzo, 1, play)
        game.tokens, lorenzo.revealed = play.chance.shuffled(TOKENS), []
        play.emit(events.TokensShuffled())
    else:
        _remove_cards(game, lorenzo, token, play)


def _remove_cards(game: Position, lorenzo: Lorenzo, colour: Colour, play: Play) -> None:
    for _ in range(CARDS_PER_TOKEN):
        card = development.piles_of(game, colour)[0].pop()
        lorenzo.removed.append(card)
        play.emit(events.CardRemoved(card))
        if not development.piles_of(game, colour):
            faith.begin_ending(game, "colour_gone", game.turn, play)
            return
