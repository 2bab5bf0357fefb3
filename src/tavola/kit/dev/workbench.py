"""Carries out one command by replaying a session under the rules as they are now."""

import secrets
import traceback
from typing import Any

import msgspec

from tavola.bots import Decision
from tavola.catalog.advice import authors_frames, describe_error
from tavola.catalog.box import Box
from tavola.catalog.definition import fewest_players
from tavola.catalog.info import game_info
from tavola.kit.dev import session as commands
from tavola.kit.dev.session import Answer, Command, Picture, Position, Session, Told, Viewer
from tavola.kit.values import plain_state
from tavola.rules import Action, Chance, Match, Refusal, Seat, log
from tavola.rules.choice import Choice
from tavola.rules.match import read_options

_encode = msgspec.json.encode
_THINK_S = 0.3
_LONGEST_PLAY_OUT = 3000
_HAPPENINGS: dict[str, Any] = {
    kind.__name__.lower(): kind
    for kind in (log.Leave, log.Return, log.Skip, log.Timeout, log.Resign)
}


def explain(error: BaseException) -> str:
    """A traceback of the author's own frames."""
    return "".join(traceback.format_list(authors_frames(error)[-8:])) + describe_error(error)


class Workbench:
    def __init__(self, box: Box, session: Session) -> None:
        self.box = box
        self.session = session
        self.answer = Answer(session)
        self.chance = Chance(secrets.token_bytes(32))

    def run(self, command: Command) -> Answer:
        self._fit_the_table()
        try:
            self._execute(command)
        except Refusal as refusal:
            self.answer.refusal = refusal.message
        except Exception as error:
            self.answer.problem = explain(error)
        try:
            self.answer.picture = msgspec.json.decode(_encode(self._picture()), type=Picture)
        except Exception as error:
            self.answer.problem = explain(error)
        return self.answer

    def _fit_the_table(self) -> None:
        """New rules may have dropped an option, or that number of players."""
        rules, session = self.box.rules, self.session
        session.players = session.players or fewest_players(rules, session.options)
        fewest = fewest_players(rules)
        for players, options in ((session.players, session.options), (session.players, {})):
            try:
                read_options(rules, players, options)
            except Refusal as refusal:
                self.answer.refusal = f"{refusal} The table was changed to fit."
            else:
                session.options = options
                return
        session.players, session.options = fewest, {}

    def _execute(self, command: Command) -> None:
        session, rules = self.session, self.box.rules
        match command:
            case commands.Look():
                pass
            case commands.Seek(cursor):
                session.cursor = min(cursor, len(session.entries))
            case commands.Restart(players, options, seed):
                chosen = msgspec.to_builtins(read_options(rules, players, options))
                usual = msgspec.to_builtins(rules.options_type())
                session.options = {k: v for k, v in chosen.items() if v != usual.get(k)}
                session.players, session.seed = players, seed
                session.entries, session.cursor = [], 0
            case commands.Choose(seat, name, values):
                self._choose(self._replay(session.cursor)[0], seat, name, values)
            case commands.PlayOut():
                match = self._replay(session.cursor)[0]
                for _ in range(_LONGEST_PLAY_OUT):
                    if match.result or not self._add(match, self._random_entry(match)):
                        break
            case _:
                match = self._replay(session.cursor)[0]
                self._add(match, self._entry_for(match, command))

    def _choose(self, match: Match[Any], seat: Seat, name: str, chosen: list[Any]) -> None:
        kind = _open_actions(match, seat).get(name)
        following = match.game.next_choice(seat, kind, chosen) if kind else None
        if following is None:
            raise Refusal(f"Seat {seat} has no such move of several choices now.")
        if isinstance(following, Choice):
            self.answer.choice = msgspec.json.decode(_encode(following), type=Choice)
        else:
            self.answer.action = _plain(following)

    def _entry_for(self, match: Match[Any], command: Command) -> log.Entry:
        match command:
            case commands.Act(seat, action):
                return log.Act(match.time, seat, action)
            case commands.Happen(seat, what):
                happening: log.Entry = _HAPPENINGS[what](match.time, seat)
                return happening
            case commands.BotMove(seat, name):
                return log.Act(match.time, seat, self._ask_bot(match, seat, name))
        if timer := match.next_timer():
            return timer
        raise Refusal("No timer is running.")

    def _ask_bot(self, match: Match[Any], seat: Seat, name: str) -> Action:
        bot = self.box.all_bots().get(name)
        if bot is None:
            raise Refusal(f"There is no bot {name!r}.")
        if seat not in match.awaited():
            raise Refusal(f"Seat {seat} is not awaited.")
        decision = Decision.at(match, seat, bot, self.chance, _THINK_S)
        if not decision.legal or (action := bot().choose(decision)) is None:
            raise Refusal(f"Seat {seat} waits.")
        return action

    def _random_entry(self, match: Match[Any]) -> log.Entry:
        for seat in self.chance.shuffled(match.awaited()):
            if (action := match.game.random_action(seat, self.chance)) is not None:
                return log.Act(match.time, seat, action)
        if timer := match.next_timer():
            return timer
        raise Refusal("Nobody has a move, no timer runs, and there is no result.")

    def _add(self, match: Match[Any], entry: log.Entry) -> bool:
        """An entry that crashes the rules is kept, to be played when they are mended."""
        session, seq = self.session, match.seq
        try:
            match.check(entry)
        except Refusal:
            raise
        except Exception:
            pass  # the replay reports it
        if isinstance(entry, log.Act):
            entry = msgspec.structs.replace(entry, action=_plain(entry.action))
        session.entries[seq - 1 :] = [entry]
        session.cursor = seq
        return _enter(match, entry) is None

    def _replay(self, count: int) -> tuple[Match[Any], Exception | None]:
        """The match after `count` entries, or before the first that fails, with its failure."""
        session = self.session
        match = Match(self.box.rules, session.players, session.options, session.seed)
        for done, entry in enumerate(session.entries[:count]):
            if error := _enter(match, entry):
                return self._replay(done)[0], error
        return match, None

    def _picture(self) -> Picture:
        session = self.session
        match, error = self._replay(len(session.entries))
        playable, lines = match.seq - 1, list(map(_line, session.entries))
        if error:
            why = (
                f"is refused: {error}"
                if isinstance(error, Refusal)
                else f"fails:\n{explain(error)}"
            )
            self.answer.problem = f"Move {playable + 1} ({lines[playable]}) {why}"
        if session.cursor < playable:
            match = self._replay(session.cursor)[0]
        return Picture(
            game=game_info(self.box, f"/games/{self.box.name}/"),
            sizes=list(self.box.rules.players),
            players=match.players,
            options=match.options,
            seed=session.seed,
            log=lines,
            playable=playable,
            cursor=match.seq - 1,
            position=self._position(match),
        )

    def _position(self, match: Match[Any]) -> Position:
        told = [Told(event, None if to is None else [*to]) for event, to in match.last.told]
        timers = {name: due - match.time for name, due in match.timers.items()}
        position = Position(
            match.seq, plain_state(match.game), told, timers, match.away, match.result
        )
        try:
            position.awaited = match.awaited()
            position.viewers = [_seen_by(match, seat) for seat in (*range(match.players), None)]
        except Exception as error:
            self.answer.problem = explain(error)
        return position


def _enter(match: Match[Any], entry: log.Entry) -> Exception | None:
    """A timer runs out when the present rules say so, and what follows it keeps that time."""
    at = match.timers.get(entry.name, 0) if isinstance(entry, log.Timer) else 0
    try:
        match.enter(msgspec.structs.replace(entry, at=max(at, match.time)))
    except Exception as error:
        return error
    return None


def _open_actions(match: Match[Any], seat: Seat) -> dict[str, type[Action]]:
    kinds = () if match.result or seat >= match.players else match.game.open_actions(seat)
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


def _seen_by(match: Match[Any], seat: Seat | None) -> Viewer:
    viewer = Viewer(seat, _plain(match.game.view(seat)), _plain(match.last.events(seat)))
    if seat is not None:
        kinds = _open_actions(match, seat)
        firsts = {name: match.game.next_choice(seat, kind, []) for name, kind in kinds.items()}
        legal = list(match.legal(seat))
        legal += [a for a in firsts.values() if isinstance(a, Action) and a not in legal]
        viewer.legal, viewer.open = _plain(legal), list(kinds)
        viewer.choices = {name: each for name, each in firsts.items() if isinstance(each, Choice)}
    return viewer


def _plain(value: object) -> Any:
    return msgspec.json.decode(_encode(value))


def _line(entry: log.Entry) -> str:
    if isinstance(entry, log.Timer):
        return f"Timer: {entry.name}"
    if not isinstance(entry, log.Act):
        return f"Seat {getattr(entry, 'seat', '')}: ({type(entry).__name__.lower()})"
    action = entry.action if isinstance(entry.action, dict) else {}
    fields = [f"{k}={_encode(v).decode()}" for k, v in action.items() if k != "type"]
    return " ".join([f"Seat {entry.seat}: {action.get('type')}", *fields])
