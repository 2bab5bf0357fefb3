"""What a table's creator may choose, and the house rules that follow from it."""

from typing import Annotated, Any

from msgspec import Meta, structs

from tavola.games.watten.rules.presets import (
    PRESETS,
    Gestrichen,
    HouseRules,
    Obligation,
    PresetName,
)
from tavola.rules import HIDDEN, Options, Refusal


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
        raise Refusal(f"Blind Watten is for 4 players, not {players}.")
    if rules.preset == "legacy" and structs.replace(rules, target=preset.target) != preset:
        raise Refusal("The old client fixes its rules: only the target may change.")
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
