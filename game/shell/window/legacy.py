"""The old shape of a table, for the games that have no controller yet."""

from collections.abc import Callable
from typing import Any

from game.shell.controller import Controller, G, Host
from game.shell.scene import App, Game
from game.shell.window import table


class Table(Controller[G], table.Table[Any]):  # type: ignore[misc]
    def __init__(self, app: App, game: Game, match: G) -> None:
        make: Callable[[Host, G], Any] = lambda *_: self  # noqa: E731
        self.controller_type = make  # type: ignore[assignment]
        table.Table.__init__(self, app, game, match)
        Controller.__init__(self, self, match)
