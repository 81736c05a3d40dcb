"""The controller of a graph in the lab: choosing its two ends, following its guide, editing it."""

from typing import Any

from game.graph.editor import Editor
from game.graph.examples import GuidePage
from game.graph.match import Change, GraphMatch
from game.lab.controller import LabController
from game.shell.controller import Export, Host, Status
from game.ui import theme
from solvers.search.problem import Id


class GraphController(LabController[GraphMatch]):
    """The lab's controller, with a graph's editor and an example's guide added."""

    def __init__(self, host: Host, match: GraphMatch) -> None:
        self.editor = Editor(match, self.play, self.refuse)
        self.editing = not match.state.drawing.vertices
        super().__init__(host, match)

    @property
    def page(self) -> GuidePage | None:
        """The page of the example's guide that is open, if one is."""
        example = self.match.example
        number = self.match.state.page
        return example.pages[number] if example and number is not None else None

    @property
    def guide_applies(self) -> bool:
        """Whether the searches that the guide's page describes are still among those on show."""
        page, state = self.page, self.match.state
        if not page or (page.start, page.goal) != (state.start, state.goal):
            return False
        return all(method in state.methods for method in page.methods)

    def turn_to(self, page: int) -> None:
        """Open a page of the example's guide, and show its searches from their first step."""
        self.play(Change(page=page))
        self.lane = len(self.lanes) - 1
        self.chosen = None
        self.rewind()

    def choose(self, id: Id | None) -> None:
        """Act on a click on a vertex. Until there is a search, it picks the start or the goal."""
        if self.match.problem or id is None:
            super().choose(id)
        elif self.match.state.start is None:
            self.play(Change(start=str(id)))
        else:
            self.play(Change(goal=str(id)))

    def toggle_editing(self) -> None:
        """Enter or leave the editor. Either way, any drag, quiz or playback ends."""
        self.editor.end_drag()
        self.editor.joining = None
        self.editing = not self.editing
        self.quiz = None
        self.playback.playing = False

    def leave(self) -> None:
        self.editor.end_drag()

    def exports(self) -> list[Export]:
        drawing = self.match.state.drawing
        return [Export(".dot", "Graphviz", lambda: drawing.to_dot().encode()), *super().exports()]

    def changed(self, move: Any) -> None:
        self.editor.forget_stale_selection()
        if self.chosen not in self.match.state.drawing.places:
            self.chosen = None
        super().changed(move)

    def status(self) -> Status:
        if self.editing and self.editor.joining is not None:
            return Status("Choose the vertex where the edge ends", theme.BEST)
        if self.editing:
            return Status("Editing", theme.BEST)
        return super().status() if self.match.problem else Status("Choose the start and the goal")
