"""Where records are stored: for each player a head, pages of older rows, and a count against each rival."""

from collections.abc import Iterable

from minerace.store.collection import Collection
from minerace.store.contract import Documents
from minerace.store.records.head import Head, Page
from minerace.store.records.rows import without
from minerace.store.records.tallies import Versus

_PREFIX = "record:"


def key(player: str, part: int | str) -> str:
    """Of a player's page by its number, or of their count against a rival."""
    return f"{player}:{part}"


class RecordDocuments:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.heads = Collection(documents, f"{_PREFIX}head", Head)
        self.pages = Collection(documents, f"{_PREFIX}page", Page)
        self.versus = Collection(documents, f"{_PREFIX}versus", Versus)

    async def pages_of(self, player: str, numbers: Iterable[int]) -> list[Page | None]:
        keys = [key(player, number) for number in numbers]
        return await self.pages.get_many(keys) if keys else []

    async def forget(self, player: str) -> None:
        """Delete their record, and their id from everyone else's."""

        def scrub_page(page: Page | None) -> Page | None:
            for row in page.rows if page else []:
                row.rivals = without(row.rivals, player)
            return page

        def scrub_head(head: Head | None) -> Head | None:
            if head:
                head.rivals = without(head.rivals, player)
                for row in head.rows:
                    row.rivals = without(row.rivals, player)
            return head

        async for document in self._documents.scan(_PREFIX):
            kind, _, rest = document.key.removeprefix(_PREFIX).partition(":")
            if player in rest.split(":"):
                await self._documents.delete(document.key)
            elif player.encode() not in document.value:
                continue
            elif kind == "head":
                await self.heads.update_many({rest: scrub_head})
            elif kind == "page":
                await self.pages.update_many({rest: scrub_page})
