"""Kettle's emotes."""

from enum import IntEnum


class Emote(IntEnum):
    INVALID = 0
    GREETINGS = 1
    WELL_PLAYED = 2
    OOPS = 3
    THREATEN = 4
    THANKS = 5
    SORRY = 6
    CONCEDE = 7
    START = 8
    TIMER = 9
    THINK1 = 10
    THINK2 = 11
    THINK3 = 12
    GOOD_GAME = 13
    LOW_CARDS = 14
    NO_CARDS = 15
    ERROR_NEED_WEAPON = 16
    ERROR_NEED_MANA = 17
    ERROR_MINION_ATTACKED = 18
    ERROR_I_ATTACKED = 19
    ERROR_JUST_PLAYED = 20
    ERROR_HAND_FULL = 21
    ERROR_FULL_MINIONS = 22
    ERROR_STEALTH = 23
    ERROR_PLAY = 24
    ERROR_TARGET = 25
    ERROR_TAUNT = 26
    ERROR_GENERIC = 27
    PICKED = 28
    DEATH_LINE = 29
    EVENT_LUNAR_NEW_YEAR = 30
    MIRROR_START = 31
    EVENT_WINTER_VEIL = 32
    WOW = 33

    @property
    def from_player(self) -> bool:
        return Emote.GREETINGS <= self <= Emote.SORRY or self in (Emote.GOOD_GAME, Emote.WOW)

    @property
    def is_error(self) -> bool:
        """These go only to the seat that they are about."""
        return Emote.ERROR_NEED_WEAPON <= self <= Emote.ERROR_GENERIC
