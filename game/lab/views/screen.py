"""The lab's whole screen. A subclass may add to it, as the graphs do with their guides."""

import math
from collections.abc import Callable
from functools import partial

from game.lab.controller import AnyLabController, Tab
from game.lab.views import settings
from game.lab.views.banner import Callout, callouts_of, draw_callout, draw_explanation
from game.lab.views.code import draw_code
from game.lab.views.details import draw_details, draw_tab, shown_tab, tab_titles
from game.lab.views.frontier import draw_frontier
from game.lab.views.legend import LETTERS, draw_legend
from game.lab.views.playback_bar import draw_bar
from game.lab.views.renderer import ProblemRenderer, SearchDisplay, bold, bold_to_fit
from game.lab.views.tree import TreeRenderer
from game.ui import theme, widgets
from game.ui.board import add_keyboard_cursor, board_control, zoom_buttons
from game.ui.controls import Control, Ui
from game.ui.layout import Box
from solvers.costs import amount
from solvers.lab import Method
from solvers.lab.estimates import ran_out_of_h
from solvers.lab.explanations import Explanation
from solvers.lab.moment import Moment
from solvers.search.problem import Id

_HEADER_LINE = 21  # the height of a line in a lane's header
_ONE_LINE_FROM = 390  # the width of a card whose title and progress share a line
_PRESENTING_SIZE = 1.55  # the scale of the text
_ENLARGED_SIZE = 1.9  # the same, for a container, table or tree that takes the board's place
_WIDE_FROM = 1300  # the width of a screen that has room for wider panels
_MAX_PANEL_TREE = 100  # nodes, of a search tree that the middle panel draws whole


class LabScreen:
    """Lays out and draws the lab: its settings, board, playback bar and three panels."""

    # A subclass may add a button at the end of the settings, and buttons beneath a node's story.
    draw_last_button: Callable[[Ui, Box], None] | None = None
    draw_story_buttons: Callable[[Ui, Box], Box] | None = None

    def __init__(self, game: AnyLabController, renderer: ProblemRenderer) -> None:
        self.game = game
        self.renderer = renderer
        self._tree = TreeRenderer(_MAX_PANEL_TREE)
        self._large_tree = TreeRenderer()
        self._cursor: Id | None = None  # the node that the arrow keys have reached
        self._followed: object = None  # what the camera was last moved for
        # Where the two parts that can be saved as a picture were last drawn
        self.whole_box = self.board_box = Box(0, 0, 1, 1)

    def idle_explanation(self) -> Explanation:
        """Return the text for above the board while there is no search to explain."""
        work = self.game.jobs.work
        return Explanation(f"{work.words}…" if work else "There is no search to show.")

    def callouts(self) -> list[Callout]:
        """List the strips of text to show between the explanation and the board."""
        return callouts_of(self.game)

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the whole lab. While presenting, the settings and the middle panel are left out."""
        game = self.game
        gap = theme.GUTTER
        size = _PRESENTING_SIZE if game.presenting else 1
        if not game.presenting:
            bar, box = box.cut_top(settings.HEIGHT, gap)
            settings.draw_settings(ui, bar, game, self.draw_last_button)
        ui.shortcut("H", game.step_heap)
        self.whole_box = box
        side_width = (400 if box.w >= _WIDE_FROM else 340) + (50 if game.presenting else 0)
        side, main = box.cut_right(side_width, gap)
        bar, self.board_box = main.cut_bottom(theme.PLAYBACK_BAR, gap)
        self._draw_board(ui, self.board_box, size, self.callouts(), titled=game.presenting)
        draw_bar(ui, bar, game)
        self._draw_panels(ui, side, size, with_details=not game.presenting)

    def draw_page(self, ui: Ui, box: Box) -> None:
        """Draw the step on show for a page of a handout, with its title and without the bars."""
        side, main = box.cut_right(340, theme.GUTTER)
        self._draw_board(ui, main, 1, [], titled=True)
        self._draw_panels(ui, side, 1, with_details=True)

    def _draw_panels(self, ui: Ui, box: Box, size: float, with_details: bool) -> None:
        """Draw the frontier, perhaps the middle panel, and the pseudocode, one above another."""
        game, gap = self.game, theme.GUTTER
        display = self._display(game.lane, size)
        method = game.moment.trace.method if game.moment else game.method
        lines = len((method or Method()).listing)
        code_height = max(18 * lines + 14, min(262, box.h * 0.33)) if with_details else box.h * 0.44
        code, frontier = box.cut_bottom(code_height, gap)
        if with_details:
            frontier, details = frontier.cut_top(frontier.h * 0.46, gap)
        draw_frontier(ui, frontier, game, self.renderer, display)
        if with_details:
            draw_details(ui, details, game, display, self._tree, self.draw_story_buttons)
        moment = None if display.hides_next else display.moment
        draw_code(ui.canvas, code, method, moment, display.by_line)

    def _display(self, lane: int, size: float, shows_cursor: bool = False) -> SearchDisplay:
        """Gather what is to be drawn of a lane's search."""
        game, quiz = self.game, self.game.quiz
        check = game.heuristic_check if game.shows_heuristic_check else None
        return SearchDisplay(
            game.moment_of(lane),
            game.by_line,
            hides_next=bool(quiz and quiz.wants_node),
            chosen=self._cursor if shows_cursor else game.chosen,
            witness=check.witness if check else None,
            size=size,
            in_race=game.racing,
            hides_keys=bool(quiz and quiz.wants_node and quiz.letter_to_hide and game.hides_keys),
        )

    def _draw_board(
        self, ui: Ui, box: Box, size: float, callouts: list[Callout], titled: bool
    ) -> None:
        """Draw the main panel: the explanation, any callouts, each lane, and the legend."""
        game, moment = self.game, self.game.moment
        widgets.panel(ui.canvas, box)
        rest = box.inset(6)
        if titled:
            strip, rest = rest.cut_top(32, 4)
            self._draw_title(ui, strip, size)
        banner_height: float = 96 if box.h > 600 else 82
        if size > 1:
            banner_height = box.h * 0.19
        banner, rest = rest.cut_top(banner_height, 6)
        draw_explanation(ui, banner, game, game.explanation or self.idle_explanation(), size)
        if game.presenting and game.enlarged and moment:
            display = self._display(game.lane, _ENLARGED_SIZE)
            tab = shown_tab(game.enlarged, display)
            draw_tab(ui, rest.inset(10, 4), game, display, self._large_tree, tab)
            return
        for callout in callouts:
            rest = draw_callout(ui, rest, callout, (size + 2) / 3)
        self._follow_search()
        if moment and not self.renderer.has_pictures:
            legend, rest = rest.cut_bottom(20 * size**0.5, 2)
            letters = "" if titled else LETTERS[moment.trace.letter]
            arrows = self.renderer.arrow_meaning
            if len(moment.trace.backward) and arrows != ProblemRenderer.arrow_meaning:
                arrows = ""  # along one-way edges, the goal's side points the other way
            meanings = letters, self._gold_meaning(), arrows
            ui.canvas.part(draw_legend, legend, moment.trace.method, *meanings, (1 + size) / 2)
        if game.racing and game.traces:
            self._draw_race(ui, rest, size**0.5)
        else:
            self._draw_lane(ui, rest, game.lane, size)
        zoom_buttons(ui, self.renderer.camera, (rest.right - 2, rest.bottom - 2))

    def _draw_title(self, ui: Ui, box: Box, size: float) -> None:
        """Say which search this is and what its letters mean, and offer what to show large."""
        game, canvas = self.game, ui.canvas
        if game.presenting and not ui.hide_buttons:
            cell, box = box.cut_right(236, 10)
            views: dict[Tab | None, str] = {None: "Board"}
            views |= {tab: title for tab, title in tab_titles(game).items() if tab is not Tab.STORY}
            enlarge = partial(setattr, game, "enlarged")
            tips = dict.fromkeys(views, "What is shown large  (V)")
            widgets.choice(ui, cell, "Show", views, game.enlarged, enlarge, tips)
            order = list(views)
            ui.shortcut("V", partial(enlarge, order[(order.index(game.enlarged) + 1) % len(order)]))
        box = box.inset(12, 0)
        title = game.title_of(game.method) if game.method else "The trace"
        _, box = box.cut_left(canvas.text(title, box, bold(13 * size + 2)), 18)
        if game.moment:
            letters = LETTERS[game.moment.trace.letter]
            canvas.text(letters, box, bold_to_fit(canvas, letters, box.w, 15, 11), theme.SOFT)

    def _draw_race(self, ui: Ui, box: Box, size: float) -> None:
        """Draw the lanes on cards, in whichever grid shows the problem largest."""
        count = len(self.game.lanes)
        grids = (_cards(box, count, across) for across in range(1, count + 1))
        cards = max(grids, key=self._scale_in)
        # The lanes share one camera. The selected one is drawn last, so that its box is kept.
        for lane in sorted(range(count), key=lambda lane: lane == self.game.lane):
            rest = self._draw_lane_header(ui, cards[lane], lane, size)
            self._draw_lane(ui, rest, lane, size)

    def _gold_meaning(self) -> str:
        """Say what gold marks now: a running search's next node, or an ended one's path."""
        moments = list(filter(None, map(self.game.moment_of, range(len(self.game.lanes)))))
        running = any(not each.ended for each in moments)
        found = any(each.ended and each.trace.cost is not None for each in moments)
        if running:
            return "Next, or the path" if found else "Next"
        return "Path" if found else ""

    def _scale_in(self, cards: list[Box]) -> float:
        """Return the scale at which the whole problem fits on one of these cards."""
        world = self.renderer.shape
        return min(cards[0].w / world.w, (cards[0].h - _header_height(cards[0])) / world.h)

    def _follow_search(self) -> None:
        """Bring into view the heuristic's faulty node, or else the current node after a step."""
        game = self.game
        display = self._display(game.lane, 1)
        moment = display.moment
        if not moment or (moment, display.witness) == self._followed:
            return
        self._followed = moment, display.witness
        if display.witness is not None:
            self.renderer.reveal(display.witness)
        elif moment.current is not None and not game.playback.playing and not game.host.asking:
            self.renderer.reveal(moment.trace.ids[moment.current])

    def _draw_lane_header(self, ui: Ui, card: Box, lane: int, size: float) -> Box:
        """Draw a lane's border, title and progress. Returns the room that is left on its card."""
        canvas, game = ui.canvas, self.game
        border, width = (theme.ACCENT, 2) if lane == game.lane else (theme.LINE, 1)
        canvas.rect(card, None, theme.RADIUS + 2, border, width)
        header, rest = card.inset(3).cut_top(_header_height(card) * size)
        select = partial(setattr, game, "lane", lane)
        tip = "Inspect and change this search"
        control_state = ui.add(Control(f"Search {lane + 1}", header, select, tip=tip))
        widgets.focus_ring(canvas, header, control_state)
        close, header = header.inset(8, 0).cut_right(22)
        method = game.lanes[lane]
        if method:
            remove = partial(game.remove_lane, lane)
            tip = f"Remove search {lane + 1}"
            widgets.quiet_button(ui, close.centred(h=22), "", remove, icon="x", tip=tip)
        moment = game.moment_of(lane)
        words, ink = self._progress(lane, moment) if moment else ("", theme.SOFT)
        top, bottom = header.rows(2)
        if card.w >= _ONE_LINE_FROM:
            bottom, top = header.cut_right(canvas.width_of(words, bold(12 * size**0.5)) + 6, 4)
        canvas.text(game.title_of(method) if method else "The trace", top, bold(14 * size))
        canvas.text(words, bottom, bold(12 * size**0.5), ink)
        return rest

    def _progress(self, lane: int, moment: Moment) -> tuple[str, theme.Colour]:
        """Return the words and the colour that say how far a lane is, and how it has ended."""
        words = f"{moment.expansions:,} expanded"
        if not moment.ended:
            return words, theme.SOFT
        cost = moment.trace.cost
        if moment.trace.method and not moment.trace.method.has_goal:
            return f"{words} · all that can be reached", theme.SOFT
        if ran_out_of_h(moment.trace):
            return f"{words} · an h is lacking", theme.SOFT
        if not moment.trace.finished:
            return f"{words} · the trace is full", theme.SOFT
        words += " · no path" if cost is None else f" · cost {amount(cost)}"
        check = self.game.path_check(lane)
        if not check:
            return words, theme.SOFT
        if cost is not None:
            words += f" ({check.title.lower()})"
        return words, theme.GOOD if check.good else theme.BAD

    def _draw_lane(self, ui: Ui, box: Box, lane: int, size: float) -> None:
        """Draw the problem with one lane's search on it, and take its clicks, wheel and keys."""
        game, renderer = self.game, self.renderer
        camera = renderer.camera

        def click() -> None:
            camera.box = box
            game.lane = lane
            game.choose(renderer.node_at(ui.mouse))

        def move(arrow: str) -> None:
            self._cursor = renderer.node_toward(self._cursor, arrow)

        def wheel(notches: float) -> None:
            camera.box = box
            camera.wheel(notches, ui.mouse)

        camera.box = box
        control = board_control(ui, box, camera, click)
        control.wheel = wheel
        if lane == game.lane:
            add_keyboard_cursor(ui, control, move, lambda: game.choose(self._cursor))
        else:
            control.name += f" {lane + 1}"
        control_state = ui.add(control)
        control.hand = control_state.hovered and renderer.node_at(ui.mouse) is not None
        with ui.canvas.clipped(box):
            renderer.draw(ui, self._display(lane, size, shows_cursor=control_state.focused))
        widgets.focus_ring(ui.canvas, box.inset(2), control_state)


def _header_height(card: Box) -> float:
    """Return the height of the header on a lane's card, which is two lines on a narrow one."""
    return _HEADER_LINE * (1 if card.w >= _ONE_LINE_FROM else 2)


def _cards(box: Box, count: int, across: int) -> list[Box]:
    """Divide a box into a grid of at least `count` cards, with so many in each row."""
    rows = box.rows(math.ceil(count / across), 6)
    return [card for row in rows for card in row.columns(across, 6)]
