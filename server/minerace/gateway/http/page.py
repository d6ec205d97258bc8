"""The one HTML page of the browser client, with the server's name and a link's preview in it."""

from html import escape

PRODUCT = "Minerace"

_TITLE = f"<title>{PRODUCT}</title>"


class Page:
    def __init__(self, template: str, version: str, base_path: str, name: str) -> None:
        self._name = name
        page = template.replace('"static/', f'"static/{version}/')
        page = page.replace('<base href="/">', f'<base href="{escape(base_path)}/">')
        page = page.replace(f"<span>{PRODUCT}</span>", f"<span>{escape(name)}</span>")
        self._before, _, self._after = page.partition(_TITLE)

    def render(self, preview: tuple[str, str] | None = None) -> bytes:
        """`preview` is a title and a description."""
        head = [f"<title>{escape(self._name)}</title>"]
        if preview:
            title, description = preview
            tags = {"type": "website", "site_name": self._name, "title": title, "description": description}
            head += [f'<meta property="og:{tag}" content="{escape(text)}">' for tag, text in tags.items()]
        return "".join([self._before, "\n    ".join(head), self._after]).encode()
