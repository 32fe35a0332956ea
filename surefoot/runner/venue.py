"""The two views of the screen that the state checks read."""

from surefoot.core.protocols import Surface, WebSurface


class Venue:
    def __init__(self, surface: Surface, web: WebSurface) -> None:
        self.surface = surface
        self.url, self.cookies, self.pending_writes = web.url, web.cookies, web.pending_writes
        self.read_reloaded, self.search_lists = web.reload, web.search_lists
