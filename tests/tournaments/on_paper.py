"""A tournament's rules with no server: the test says how each game ends."""

from tavola.community.tournaments import meetings, results, rounds
from tavola.community.tournaments.records import Entry, Played, Round, Score, State, Tournament
from tavola.community.tournaments.standings import standings
from tavola.protocol import TournamentTerms


class Paper:
    def __init__(self, entries, sides=2, **terms):
        """Entry 1 has the best lot, and so is the first seed."""
        self.tournament = Tournament(
            organiser="",
            terms=TournamentTerms(name="Cup", game="any", players=sides, **terms),
            sides=[[seat] for seat in range(sides)],
            entries=[Entry(number, [], lot=-number) for number in range(1, entries + 1)],
        )
        self.state, self.played = State(self.tournament, {}), []
        rounds.fix_rounds(self.tournament)

    def withdraw(self, entry):
        self.tournament.entries[entry - 1].state = "withdrawn"

    def admit(self):
        number = len(self.tournament.entries) + 1
        self.tournament.entries.append(Entry(number, [], lot=-number))
        return number

    def pair(self):
        """The next round's pairings, or None at the end."""
        if (plan := rounds.next_round(self.state, self.played)) is None:
            return None
        self.tournament.rounds.append(Round(pairings := plan.pair(), bool(plan.seeds), 0))
        self.tournament.seeds = plan.seeds
        return pairings

    def play(self, ending):
        """`ending(entries)` gives a game's `Score`, or its places."""
        active, number = set(self.tournament.active()), len(self.played)
        while due := [s for each in meetings.of_round(self.state, number) for s in each.due]:
            for slot in due:
                entries = slot.entries(self.tournament)
                absent = [side for side, entry in enumerate(entries) if entry not in active]
                score = results.unplayed(len(entries), absent) if absent else ending(entries)
                score = score if isinstance(score, Score) else Score("played", score)
                self.state.played[slot.table] = Played(None if absent else 0, [], score)
        self.played.append(meetings.of_round(self.state, number))

    def play_all(self, ending):
        while self.pair() is not None:
            self.play(ending)
        return self.standings()

    def standings(self):
        return standings(self.state, self.played)


def lowest_wins(entries):
    return list(entries)
