"""Everyone names one thing at once. Score a point for each player who thought alike."""

from typing import Annotated, Self

from msgspec import Meta, Struct

from tavola import Action, Chance, Event, Game, Options, Play, Refusal, Result, Seat

ROUND_S = 30
# Each question, with the answers that bots choose from. People may write anything.
QUESTIONS = {
    "Name a fruit.": ["apple", "banana", "mango"],
    "Name something in a kitchen.": ["fridge", "knife", "kettle"],
    "Name an animal with stripes.": ["zebra", "tiger", "bee"],
    "Name a musical instrument.": ["piano", "guitar", "violin"],
    "Name something that is cold.": ["ice", "snow", "winter"],
    "Name a board game.": ["chess", "go", "backgammon"],
    "Name something with wheels.": ["car", "bicycle", "bus"],
    "Name a planet.": ["Mars", "Earth", "Saturn"],
}


class Answer(Action):
    text: Annotated[str, Meta(max_length=40, title="Your answer")]


class Answered(Event):
    seat: Seat


class Revealed(Event):
    question: str
    answers: list[str | None]
    points: list[int]


class Length(Options):
    rounds: Annotated[int, Meta(ge=1, le=len(QUESTIONS))] = 5


class Player(Struct):
    score: int
    has_answered: bool
    last_answer: str | None


class View(Struct):
    question: str | None
    your_answer: str | None
    rounds_left: int
    players: list[Player]


class GreatMinds(Game):
    players = range(2, 9)
    actions = (Answer,)
    options_type = Length

    questions: list[str]  # this round's first
    answers: list[str | None]
    last_answers: list[str | None]
    scores: list[int]

    @classmethod
    def setup(cls, players: int, options: Length, play: Play) -> Self:
        play.set_timer("round", ROUND_S)
        questions = play.chance.shuffled(QUESTIONS)[: options.rounds]
        return cls(questions, [None] * players, [None] * players, [0] * players)

    def legal(self, seat: Seat) -> list[Action]:
        return []  # free text cannot be listed

    def open_actions(self, seat: Seat) -> list[type[Action]]:
        return [Answer] if self.answers[seat] is None else []

    def samples(self, seat: Seat, chance: Chance) -> list[Action]:
        return [Answer(text) for text in QUESTIONS[self.questions[0]] if self.awaits(seat)]

    def check(self, seat: Seat, action: Answer) -> None:
        super().check(seat, action)
        if not action.text.strip():
            raise Refusal("Write something first.")

    def apply(self, seat: Seat, action: Answer, play: Play) -> None:
        self.answers[seat] = " ".join(action.text.split())
        play.emit(Answered(seat))
        if None not in self.answers:
            self._end_round(play)

    def on_timer(self, name: str, play: Play) -> None:
        self._end_round(play)

    def view(self, seat: Seat | None) -> View:
        players = [
            Player(score, answer is not None, last)
            for score, answer, last in zip(
                self.scores, self.answers, self.last_answers, strict=True
            )
        ]
        question = self.questions[0] if self.questions else None
        yours = None if seat is None else self.answers[seat]
        return View(question, yours, len(self.questions), players)

    def result(self) -> Result | None:
        if self.questions:
            return None
        best = max(self.scores)
        return Result([s for s, score in enumerate(self.scores) if score == best], self.scores)

    def resample(self, seat: Seat, chance: Chance) -> Self:
        guess, question = self.copy(), self.questions[0]
        rest = chance.shuffled(other for other in QUESTIONS if other != question)
        guess.questions[1:] = rest[: len(self.questions) - 1]
        for other, answer in enumerate(self.answers):
            if other != seat and answer is not None:
                guess.answers[other] = chance.choice(QUESTIONS[question])
        return guess

    def _end_round(self, play: Play) -> None:
        words = [answer.casefold() for answer in self.answers if answer]
        points = [words.count(answer.casefold()) - 1 if answer else 0 for answer in self.answers]
        self.scores = [score + gain for score, gain in zip(self.scores, points, strict=True)]
        play.emit(Revealed(self.questions.pop(0), self.answers, points))
        self.last_answers, self.answers = self.answers, [None] * len(self.answers)
        play.set_timer("round", ROUND_S)
