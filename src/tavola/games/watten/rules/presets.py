"""The ways to play: four presets, as data."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tavola.games.watten.rules.cards import BELLI, MAX, SPITZ, WELI, Cards

PresetName: TypeAlias = Literal["tirol-blind", "tirol-open", "bavarian", "legacy"]
Obligation: TypeAlias = Literal["zugeben", "zugeben-seers", "trumpf-oder-kritisch", "none"]
Gestrichen: TypeAlias = Literal["tirol", "bavarian", "off"]

BASE_STAKE = 2
TRICKS_TO_WIN = 3
GESTRICHEN_MARGIN = 2  # a side this near the target is gestrichen
# For a side that is gestrichen alone: the stake, and the lead from which it applies.
GESTRICHEN_STAKES = {"tirol": (4, 4), "bavarian": (3, 0)}


class HouseRules(Struct, frozen=True, omit_defaults=True):
    """A preset with a table's options worked in."""

    preset: PresetName
    naming: Literal["shown", "aloud", "dealt"]
    obligation: Obligation | Literal["follow-seers"]
    gestrichen: Gestrichen
    target: int
    weli: bool = False
    weli_trump: bool = False
    kritische: bool = False
    guater: bool = False
    raising: bool = False
    schoenere: bool = False
    schlagtausch: bool = False
    schlecken: bool = False
    maschine: bool = False
    forehand_names_both: bool = False
    all_tricks: bool = False

    @property
    def pack(self) -> range:
        return range(WELI + self.weli)

    @property
    def top_cards(self) -> Cards:
        """The Kritische, best first."""
        return (MAX, WELI if self.weli else BELLI, SPITZ) if self.kritische else ()

    @property
    def weli_can_be_schlag(self) -> bool:
        return self.weli and not self.kritische


PRESETS: dict[PresetName, HouseRules] = {
    "tirol-blind": HouseRules(
        preset="tirol-blind",
        naming="shown",
        obligation="zugeben-seers",
        gestrichen="tirol",
        target=18,
        weli=True,
        guater=True,
        raising=True,
        schoenere=True,
        schlagtausch=True,
    ),
    "tirol-open": HouseRules(
        preset="tirol-open",
        naming="aloud",
        obligation="zugeben",
        gestrichen="tirol",
        target=15,
        weli=True,
        raising=True,
        schoenere=True,
    ),
    "bavarian": HouseRules(
        preset="bavarian",
        naming="aloud",
        obligation="trumpf-oder-kritisch",
        gestrichen="bavarian",
        target=15,
        kritische=True,
        raising=True,
        schoenere=True,
        schlagtausch=True,
        schlecken=True,
        maschine=True,
    ),
    "legacy": HouseRules(
        preset="legacy",
        naming="dealt",
        obligation="follow-seers",
        gestrichen="off",
        target=11,
        weli=True,
        all_tricks=True,
    ),
}
