"""A game's state as JSON data, which it need not be: a board's keys are often tuples."""

from enum import Enum
from typing import Any

import msgspec


def plain_state(value: Any) -> Any:
    """Sets are sorted, so that equal states come out equal in any process."""
    if isinstance(value, Enum):
        return plain_state(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [plain_state(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(plain_state, value), key=repr)
    if isinstance(value, dict):
        return {str(plain_state(key)): plain_state(item) for key, item in value.items()}
    if isinstance(value, msgspec.Struct):
        config, fields = value.__struct_config__, msgspec.structs.asdict(value)
        return plain_state({config.tag_field: config.tag} | fields if config.tag else fields)
    return plain_state(msgspec.to_builtins(value, order="deterministic"))
