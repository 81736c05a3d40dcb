"""A graph in the lab: choosing its two ends, following its guide, and editing it."""

from typing import Any

from game.graph.editor import Editor
from game.graph.examples import Page
from game.graph.match import Change, GraphMatch
from game.lab.controller import LabController
from game.shell.controller import Export, Host, Status
from game.ui import theme
from solvers.search.problem import Id


class GraphController(LabController[GraphMatch]):
    def __init__(self, host: Host, match: GraphMatch) -> None:
        self.editor = Editor(match, self.play, self.refuse)
        self.editing = not match.state.drawing.vertices
        super().__init__(host, match)

    @property
    def page(self) -> Page | None:
        example, number = self.match.example, self.match.state.page
        return example.pages[number] if example and number is not None else None

    def turn_to(self, page: int) -> None:
        self.play(Change(page=page))
        self.lane, self.chosen = len(self.lanes) - 1, None
        self.rewind()

    def choose(self, id: Id | None) -> None:
        """Until there is a search, the first click chooses its start, and the second its goal."""
        if self.match.problem or id is None:
            super().choose(id)
        else:
            self.play(
                Change(start=str(id)) if self.match.state.start is None else Change(goal=str(id))
            )

    def toggle_editing(self) -> None:
        self.editor.put_down()
        self.editing, self.quiz, self.editor.joining = not self.editing, None, None
        self.playback.playing = False

    def leave(self) -> None:
        self.editor.put_down()

    def exports(self) -> list[Export]:
        drawing = self.match.state.drawing
        return [Export(".dot", "Graphviz", lambda: drawing.to_dot().encode()), *super().exports()]

    def changed(self, move: Any) -> None:
        self.editor.look()
        self.chosen = self.chosen if self.chosen in self.match.state.drawing.places else None
        super().changed(move)

    def status(self) -> Status:
        if self.editing and self.editor.joining is not None:
            return Status("Choose the vertex where the edge ends", theme.BEST)
        if self.editing:
            return Status("Editing", theme.BEST)
        return super().status() if self.match.problem else Status("Choose the start and the goal")
