"""The answer to /metrics. Any of several workers may get the request, so each answers for all."""

from collections.abc import Iterable
from typing import NamedTuple

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.http.responses import Response, not_found
from minerace.runtime.metrics import REGISTRY
from minerace.store.collection import Collection
from minerace.store.contract import Documents

SHARE_EVERY_S = 2.0
_SHARED_FOR_MS = 10_000

_Family = tuple[str, str, str, list[tuple[str, dict[str, str], float]]]
"""Name, help, type and samples."""


class WorkerGroup(NamedTuple):
    """The processes of one `minerace serve`, and which of them this is."""

    id: str = ""
    size: int = 1
    number: int = 0


class _Merged(Collector):
    def __init__(self, by_worker: list[list[_Family] | None]) -> None:
        self._by_worker = by_worker

    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        for worker, families in enumerate(self._by_worker):
            for name, meaning, kind, samples in families or ():
                metric = merged.setdefault(name, Metric(name, meaning, kind))
                for sample, labels, value in samples:
                    metric.add_sample(sample, labels | {"worker": str(worker)}, value)
        return merged.values()


class MetricsPage:
    def __init__(self, documents: Documents, group: WorkerGroup) -> None:
        self._collection = Collection(documents, f"live:metrics:{group.id}", list[_Family])
        self._group = group

    async def share(self) -> None:
        families = [
            (it.name, it.documentation, it.type, [(s.name, s.labels, float(s.value)) for s in it.samples])
            for it in REGISTRY.collect()
        ]
        await self._collection.put(str(self._group.number), families, _SHARED_FOR_MS)

    def routes(self, access: Access) -> list[Route]:
        async def metrics(request: Request) -> Response:
            if not access.allows_metrics(request):
                raise not_found("page")
            return await self._page()

        return [Route("/metrics", metrics)]

    async def _page(self) -> Response:
        source: Collector = REGISTRY
        if self._group.size > 1:
            # Its own figures come from the store too: otherwise counters would seem to run backwards.
            source = _Merged(
                await self._collection.get_many([str(worker) for worker in range(self._group.size)])
            )
        return Response(generate_latest(source), CONTENT_TYPE_PLAIN_0_0_4)
