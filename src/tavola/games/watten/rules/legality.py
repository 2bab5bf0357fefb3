"""What an awaited seat may do, and why it may not do anything else."""

from tavola.games.watten.rules import actions
from tavola.games.watten.rules.cards import RANKS, SUITS, WELI, WELI_RANK
from tavola.games.watten.rules.deal import Deal, Secrets
from tavola.games.watten.rules.presets import HouseRules
from tavola.games.watten.rules.ranking import ranking
from tavola.games.watten.rules.view import View
from tavola.rules import Action, Seat

_PLAYS = tuple(actions.PlayCard(card) for card in range(WELI + 1))
_RAISE = actions.Raise()

_DUTIES = {
    "follow-seers": "Trump was led: you must play a card of the trump suit.",
    "zugeben": "Trump was led: you must play a trump or a Linker.",
    "zugeben-seers": "Trump was led: you must play a trump or a Linker.",
    "trumpf-oder-kritisch": "Trumpf oder Kritisch: you must play a trump or a Kritischer.",
}


def choices(
    rules: HouseRules, deal: Deal, hidden: Secrets, seat: Seat, gestrichen: bool
) -> list[Action]:
    hand = hidden.hands[seat]
    if deal.phase == "playing":
        assert hidden.schlag is not None and hidden.trump is not None
        order = ranking(rules, hidden.schlag, hidden.trump)
        duty = deal.duty(rules, order, len(deal.tricks), seat, deal.trick) if deal.trick else None
        plays: list[Action] = [*map(_PLAYS.__getitem__, duty.allows(hand) if duty else hand)]
        return plays if _why_no_raise(rules, deal, seat, gestrichen) else [*plays, _RAISE]
    if deal.phase == "offer":
        return [actions.Hold(), actions.Fold()]
    if deal.phase == "request":
        return [actions.Answer(deal.requests[-1][1], agree) for agree in (True, False)]
    if hidden.schlag is not None:
        return [actions.NameTrump(suit) for suit in range(len(SUITS))]
    asks = requests(rules, deal, seat)
    if deal.phase == "keeping":
        return [actions.Keep(), *asks]
    if rules.naming == "aloud":
        ranks = range(len(RANKS) if rules.weli_can_be_schlag else WELI_RANK)
        return [*map(actions.NameSchlag, ranks), *asks]
    any_card = rules.weli_can_be_schlag or seat != deal.namers[0]
    return [*(actions.ShowCard(card) for card in hand if any_card or card != WELI), *asks]


def requests(rules: HouseRules, deal: Deal, seat: Seat) -> list[actions.Ask]:
    """What this seer has not yet asked for with these cards."""
    offered: dict[actions.Request, bool] = {
        "schoenere": rules.schoenere,
        "schlagtausch": rules.schlagtausch and deal.namers[0] == deal.forehand,
    }
    return [
        actions.Ask(request)
        for request, allowed in offered.items()
        if allowed and (seat, request) not in deal.requests
    ]


def objection(view: View, seat: Seat, action: Action) -> str:
    """Why an action is not among the choices. It reads the view, so it can give nothing away."""
    rules, deal = view.rules, view.deal
    if seat not in deal.awaited:
        return "It is not your move."
    match action, deal.phase:
        case actions.PlayCard(card), "playing":
            held = card in (view.hand or ())
            return _DUTIES[rules.obligation] if held else "You do not hold that card."
        case actions.Raise(), "playing":
            return _why_no_raise(rules, deal, seat, view.gestrichen[seat])
        case _, "playing":
            return "It is your turn to play a card."
        case _, "offer":
            return f"Hold for {deal.offer}, or fold."
        case _, "request":
            return f"Answer the request for {_title(deal.requests[-1][1])} first."
        case actions.Ask(request), _:
            return _why_no_request(view, seat, request)
        case _, "keeping":
            return "Keep your cards, or make a request."
        case actions.ShowCard(card), _ if rules.naming == "shown" and card not in (view.hand or ()):
            return "You do not hold that card."
        case actions.ShowCard(), _ if rules.naming == "shown":
            return "The Weli cannot be the Schlag at this table."
    if rules.naming == "shown":
        return "Choose a card from your hand to show."
    if view.schlag is not None:
        return "Name one of the four suits as trump."
    if action == actions.NameSchlag(WELI_RANK):
        return "The Weli cannot be the Schlag at this table."
    return "Name a rank as the Schlag."


def _why_no_raise(rules: HouseRules, deal: Deal, seat: Seat, gestrichen: bool) -> str:
    """Empty if the seat on turn may raise."""
    if not rules.raising:
        return "There is no raising at this table."
    if gestrichen:
        return "Your side is gestrichen and may not raise."
    if deal.stake_fixed:
        return "The other side is gestrichen, so the stake of this deal is fixed."
    if deal.raiser is not None and deal.side(deal.raiser) == deal.side(seat):
        return "Your side raised last."
    return ""


def _why_no_request(view: View, seat: Seat, request: actions.Request) -> str:
    if not getattr(view.rules, request):
        return f"This table plays without {_title(request)}."
    if view.schlag is not None:
        return "The naming has begun."
    if (seat, request) in view.deal.requests:
        return f"You have asked for {_title(request)} already."
    return "Schlag and trump have been swapped already."


def _title(request: actions.Request) -> str:
    return "Schönere" if request == "schoenere" else "Schlagtausch"
