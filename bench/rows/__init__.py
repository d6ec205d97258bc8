"""The rows of the table, in its order. A new one is a file here with a function from `Sizes` to a `Row`."""

from collections.abc import Callable

from bench.rows import crowds, footprint, growth, knockout, neighbours, nodes, rooms, shards
from bench.rows.row import Row, Sizes

ROWS: dict[str, Callable[[Sizes], Row]] = {
    "crowd": crowds.crowd,
    "rooms": rooms.rooms,
    "stadium": crowds.stadium,
    "rush": crowds.rush,
    "memory": footprint.footprint,
    "growth": growth.growth,
    "nodes": nodes.nodes,
    "shards": shards.shards,
    "heavy": neighbours.neighbours,
    "knockout": knockout.knockout,
    "churn": footprint.churn,
}
