"""Three shelves and up to two depots. Players may rearrange freely, so it is done for them."""

from typing import TypeAlias

from msgspec import Struct

from tavola.games.renaissance.rules.components import DEPOT_SIZE, SHELF_SIZES, Resource

_SHELVES = len(SHELF_SIZES)


class Place(Struct, gc=False):
    """A shelf or a depot. An empty shelf has no kind; a depot keeps its own."""

    size: int
    resource: Resource | None = None
    count: int = 0


# The shelves, largest first, then the depots in the order of their activation.
Warehouse: TypeAlias = list[Place]


def empty() -> Warehouse:
    return [Place(size) for size in SHELF_SIZES]


def room_for(warehouse: Warehouse, resource: Resource) -> int | None:
    """The place that would take one more, or None if no arrangement has room."""
    for index in range(_SHELVES, len(warehouse)):
        depot = warehouse[index]
        if depot.resource == resource and depot.count < depot.size:
            return index
    present = _shelf_of(warehouse, resource)
    if present is None:
        return next((i for i in reversed(range(_SHELVES)) if not warehouse[i].count), None)
    shelf = warehouse[present]
    if shelf.count < shelf.size:
        return present
    return next((i for i in reversed(range(present)) if warehouse[i].count <= shelf.size), None)


def add(warehouse: Warehouse, resource: Resource) -> int | None:
    """Store one resource and say where, or None if there is no room."""
    index = room_for(warehouse, resource)
    if index is None:
        return None
    place = warehouse[index]
    if place.resource != resource and (present := _shelf_of(warehouse, resource)) is not None:
        old = warehouse[present]
        old.resource, old.count, place.count = place.resource, place.count, old.count
    place.resource = resource
    place.count += 1
    return index


def take(warehouse: Warehouse, resource: Resource, count: int) -> dict[int, int]:
    """Remove up to `count`, from the shelf before the depot: how many came from each place."""
    taken = {}
    for index, place in enumerate(warehouse):
        if count and place.count and place.resource == resource:
            taken[index] = min(count, place.count)
            place.count -= taken[index]
            count -= taken[index]
            if index < _SHELVES and not place.count:
                place.resource = None
    return taken


def open_depot(warehouse: Warehouse, resource: Resource) -> list[int]:
    """Add a depot and name the places that changed.

    It fills from the shelf at once, because `room_for` counts on a kind's depot being full
    whenever that kind is also on a shelf.
    """
    moved = take(warehouse, resource, DEPOT_SIZE)
    warehouse.append(Place(DEPOT_SIZE, resource, sum(moved.values())))
    return [*moved, len(warehouse) - 1] if moved else []


def _shelf_of(warehouse: Warehouse, resource: Resource) -> int | None:
    for index in range(_SHELVES):
        if warehouse[index].resource == resource:
            return index
    return None
