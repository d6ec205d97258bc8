"""What this process tells Prometheus. docs/operating.md explains each figure."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Metric, ProcessCollector
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import Collector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_BOUNDS_S: Final = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5]


class Latency(Collector):
    """A histogram without the library's locks, which would cost a twentieth of a move."""

    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning = name, meaning
        self._counts = [0] * (len(_BOUNDS_S) + 1)
        self._sum_s = 0.0
        REGISTRY.register(self)

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_BOUNDS_S, seconds)] += 1
        self._sum_s += seconds

    def collect(self) -> Iterable[Metric]:
        labels = [*map(str, _BOUNDS_S), "+Inf"]
        buckets = [(label, sum(self._counts[: index + 1])) for index, label in enumerate(labels)]
        yield HistogramMetricFamily(self._name, self._meaning, buckets=buckets, sum_value=self._sum_s)


CONNECTIONS = Gauge("minerace_connections", "Open WebSockets", registry=REGISTRY)
ROOMS = Gauge("minerace_rooms", "Rooms that this node owns", registry=REGISTRY)
TASKS = Gauge("minerace_tasks", "Tasks on the event loop", registry=REGISTRY)
DROPS = Counter("minerace_drops", "Connections that the server ended", ["reason"], registry=REGISTRY)
REFUSALS = Counter("minerace_refusals", "Requests answered with an error", ["code"], registry=REGISTRY)
STORE_ERRORS = Counter("minerace_store_errors", "Failed calls to the store", registry=REGISTRY)
MOVE_LATENCY: Final = Latency("minerace_move_seconds", "From taking up a move to answering it")
STORE_LATENCY = Latency("minerace_store_seconds", "One group commit")
LOOP_LAG = Latency("minerace_loop_lag_seconds", "How late the event loop runs a timer")
