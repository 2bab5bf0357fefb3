"""The ways to play: four presets as data, and the options that vary them."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, structs

from tavola.games.watten.cards import BELLI, MAX, SPITZ, WELI, Cards
from tavola.rules import HIDDEN, Options, Refusal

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


def _field(title: str, description: str, labels: dict[str, str] | None = None) -> Meta:
    extra = {"labels": labels} if labels else None
    return Meta(title=title, description=description, extra_json_schema=extra)


_PRESET_LABELS = {
    "tirol-blind": "South Tyrol, blind (4 players)",
    "tirol-open": "Tyrol, open",
    "bavarian": "Bavarian, with Kritische",
    "legacy": "Legacy, as the pygame client plays (4 players)",
}
_OBLIGATION_LABELS = {
    "zugeben": "Zugeben, for everyone",
    "zugeben-seers": "Zugeben, for forehand and dealer",
    "trumpf-oder-kritisch": "Trumpf oder Kritisch",
    "none": "None",
}
_GESTRICHEN_LABELS = {
    "tirol": "Tyrol: plays for 4 when 4 ahead",
    "bavarian": "Bavaria: plays for 3",
    "off": "No such rule",
}


class WattenOptions(Options, frozen=True):
    """Whatever is left out is as the preset says."""

    preset: Annotated[
        PresetName | None,
        _field("Rules", "By default blind for four, and open for two or three.", _PRESET_LABELS),
    ] = None
    target: Annotated[
        Annotated[int, Meta(ge=2, le=99)] | None,
        _field("Target score", "Usually 11, 13, 15 or 18."),
    ] = None
    guater: Annotated[
        bool | None, _field("Guater", "The trump one rank above the Rechter beats it.")
    ] = None
    kritische: Annotated[
        bool | None, _field("Kritische", "Max, Belli and Spitz beat every other card.")
    ] = None
    weli: Annotated[bool | None, _field("Weli", "The 6 of Schell is the 33rd card.")] = None
    weli_trump: Annotated[
        bool | None, _field("Weli is always trump", "It is the lowest trump, whatever the suit.")
    ] = None
    obligation: Annotated[
        Obligation | None,
        _field("Trump obligation", "Who must answer a trump lead.", _OBLIGATION_LABELS),
    ] = None
    raising: Annotated[
        bool | None, _field("Raising", "A side may offer a higher stake: hold it, or fold.")
    ] = None
    gestrichen: Annotated[
        Gestrichen | None,
        _field("Gestrichen", "A side within 2 of the target may not raise.", _GESTRICHEN_LABELS),
    ] = None
    schoenere: Annotated[
        bool | None, _field("Schönere", "Forehand and dealer may agree on new cards.")
    ] = None
    schlagtausch: Annotated[
        bool | None, _field("Schlagtausch", "Forehand and dealer may agree to swap what they name.")
    ] = None
    schlecken: Annotated[
        bool | None, _field("Schlecken", "Whoever cuts a Kritischer keeps it.")
    ] = None
    maschine: Annotated[
        bool | None,
        _field("Maschine", "All three Kritische win 2 at once. Without it, play on and bluff."),
    ] = None
    forehand_names_both: Annotated[
        bool | None, _field("Forehand names both", "With three players, the trump as well.")
    ] = None
    # What one round hands on to the next.
    forehand: Annotated[int, Meta(ge=0, le=3), HIDDEN] = 0
    rounds: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=2**31 - 1)], ...], Meta(max_length=4), HIDDEN
    ] = ()


def house_rules(players: int, options: WattenOptions) -> HouseRules:
    """The rules of one table, or a `Refusal` that says which options clash."""
    preset = PRESETS[options.preset or ("tirol-blind" if players == 4 else "tirol-open")]
    chosen: dict[str, Any] = {
        name: value
        for name, value in structs.asdict(options).items()
        if value is not None and name in HouseRules.__struct_fields__
    }
    rules = structs.replace(preset, **chosen)
    if rules.naming != "aloud" and players != 4:
        raise Refusal(f"The preset {rules.preset} is for 4 players, not {players}.")
    if rules.preset == "legacy" and structs.replace(rules, target=preset.target) != preset:
        raise Refusal("The preset legacy is fixed by its old client: only the target may change.")
    if options.forehand >= players or len(options.rounds) not in (0, players):
        raise Refusal(f"The forehand or rounds carried over do not fit {players} players.")
    for name, off, reason in _clashes(players, rules):
        if name in chosen:
            raise Refusal(reason)
        # Nobody asked for this one: it came with the preset, and lapses with what it needs.
        rules = structs.replace(rules, **{name: off})
    return rules


def _clashes(players: int, rules: HouseRules) -> list[tuple[str, object, str]]:
    """Each rule that cannot stand beside the others, its value when off, and why."""
    kritisch_duty = rules.obligation == "trumpf-oder-kritisch"
    reasons = {
        "schlecken": [(not rules.kritische, "Schlecken needs the Kritische.")],
        "maschine": [(not rules.kritische, "The Maschine needs the Kritische.")],
        "weli_trump": [
            (not rules.weli, "The Weli cannot be a trump in a pack without it."),
            (rules.kritische, "With Kritische the Weli is the Belli, so not the lowest trump."),
        ],
        "forehand_names_both": [(players != 3, "Forehand names both only with 3 players.")],
        "schlagtausch": [
            (rules.forehand_names_both, "There is nothing to swap when forehand names both.")
        ],
        "obligation": [
            (
                rules.naming == "shown" and (kritisch_duty or rules.obligation == "zugeben"),
                "An obligation for everyone would tell the blind players the trump.",
            ),
            (kritisch_duty and not rules.kritische, "Trumpf oder Kritisch needs the Kritische."),
        ],
    }
    return [
        (name, "none" if name == "obligation" else False, reason)
        for name, cases in reasons.items()
        for clashes, reason in cases
        if clashes and getattr(rules, name)
    ]
