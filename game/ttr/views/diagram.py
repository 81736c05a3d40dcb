"""Ticket to Ride in a review: the board, the hand and the tickets of that moment."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from game.coach.views.diagram import MoveDiagram, ReviewedMove, Thumbnail, add_zoom
from game.shell.history import AnyNode
from game.ttr.companion.judge import judge_for
from game.ttr.jobs import letter
from game.ttr.judge import SeatedJudge
from game.ttr.match import SeatedMatch, pieces_of
from game.ttr.views import art
from game.ttr.views.board.board_view import BoardView
from game.ttr.views.board.notes import DONE, Note, Pin
from game.ttr.views.board.painter import Marks
from game.ttr.views.board.terrain import land
from game.ttr.views.panels import ticket_card
from game.ttr.views.panels.tray import draw_held, mark_best
from game.ui import shapes, theme, widgets
from game.ui.canvas import Canvas
from game.ui.controls import Ui
from game.ui.layout import Box
from game.ui.scroll import scrolling
from solvers.ttr import BuildStation, DrawCard, Keep, Move, Route, TakeCard, Ticket, View
from solvers.ttr.advice.plan_details import claimed_by
from solvers.ttr.planner.paths import with_borrowed_routes
from solvers.ttr.rules.cards import total
from solvers.ttr.rules.piles import DISPLAY_SIZE
from solvers.ttr.rules.scoring import completed
from solvers.wording import counted

_TICKET = 216  # the least width of a ticket


class TtrDiagram(MoveDiagram[SeatedJudge[Any]]):
    """Draws a position for the coach, with the move that was played and a better one."""

    def __init__(self, match: SeatedMatch[Any, Any]) -> None:
        super().__init__(judge_for(match))
        self._board = BoardView(match.board)
        self._match = match
        self._view_at = lru_cache(maxsize=2)(self.judge.view_at)
        self._done_at = lru_cache(maxsize=2)(self._completed)

    def _completed(self, node: AnyNode) -> Collection[Ticket]:
        """Return the mover's complete tickets at a node, counting routes that stations lend."""
        view = self._view_at(node)
        return completed(with_borrowed_routes(view).network, view.tickets)

    def draw(self, ui: Ui, box: Box, reviewed: ReviewedMove) -> None:
        canvas = ui.canvas
        view = self._view_at(reviewed.before)
        count = len(view.tickets + view.offered)
        row = ticket_card.STRIP + 6
        across = max(1, min(count, int(box.w // _TICKET)))
        rows = 2 if count > across and (view.offered or box.h > 600) else 1
        tray, box = box.cut_bottom((92 if box.h > 600 else 78) + rows * row, theme.GUTTER)
        widgets.panel(canvas, tray)
        tickets, cards = tray.inset(12, 6).cut_bottom(rows * row, 4)
        self._draw_cards(canvas, cards, view, reviewed)
        self._draw_tickets(ui, tickets, view, reviewed, across)
        box = self._board.place(box)
        with canvas.clipped(box):
            self._board.draw(ui, self._marks(view, reviewed))
        add_zoom(ui, box, self._board.camera)
        if box.h > 110 * len(view.players):  # or it would hide too much of the map
            self._draw_seats(canvas, box, view)

    def thumbnail(self, node: AnyNode) -> Thumbnail:
        """Return a thumbnail of a position: the land, with a thick line for each claimed route."""
        layout = self._board.layout
        player_colours = self._match.player_colours
        trains = "".join(
            shapes.line(
                layout.tracks[route].whole, stroke=art.dark_ink(player_colours[seat]), width=20
            )
            for route, seat in self.judge.view_at(node).owners.items()
        )
        return Thumbnail(land(layout) + trains, layout.box, art.SEA)

    def draw_player(self, canvas: Canvas, box: Box, seat: int) -> None:
        art.draw_player_badge(canvas, box, self._match.player_colours[seat], 20)

    def _marks(self, view: View, reviewed: ReviewedMove) -> Marks:
        """Return the board's marks: the pieces, the open tickets' pins, and the two moves."""
        played, better = (_target(view, move) for move in (reviewed.played, reviewed.better))
        notes = [Note(played, reviewed.label, fill=reviewed.colour)] if played else []
        notes += [Note(better, "Better")] if better and better != played else []
        done = self._done_at(reviewed.before)
        pins = [
            Pin(city, letter(index), art.VIOLET)
            for index, ticket in enumerate((*view.tickets, *view.offered))
            for city in ticket.cities
            if ticket not in done
        ]
        return Marks(
            pieces_of(view, self._match.player_colours),
            best=frozenset([better] if isinstance(better, Route) else []),
            pointed=played if isinstance(played, Route) else None,
            pins=tuple(pins),
            notes=tuple(notes),
        )

    def _draw_seats(self, canvas: Canvas, board: Box, view: View) -> None:
        """Draw each player's trains and points, in the corner where they hide less of the map."""
        box = Box(board.x + 8, board.y + 8, 176, 10 + 22 * len(view.players))
        box = self._board.clearest((box._replace(y=board.bottom - 8 - box.h), box))
        canvas.rect(box, theme.PANEL, theme.RADIUS + 2)
        for seat, row in enumerate(box.inset(8, 5).rows(len(view.players))):
            chip, row = row.cut_left(32, 6)
            self.draw_player(canvas, chip, seat)
            points = sum(route.points for route in view.players[seat].routes)
            words = f"{counted(view.trains_of(seat), 'train')} · {points} pts"
            canvas.text(words, row, theme.CAPTION_BOLD if seat == view.seat else theme.CAPTION)

    def _draw_cards(self, canvas: Canvas, box: Box, view: View, reviewed: ReviewedMove) -> None:
        """Draw the hand, the face-up cards and the deck, tagging the played and better draws."""
        hand = view.hand or {}
        count = len(art.HAND_ORDER)
        head, row = box.cut_top(20, 2)
        cells = row.cut_left(row.w - 16)[0].columns(count + DISPLAY_SIZE + 1, 6)
        held = cells[:count]
        shown = [cell.moved(16, 0) for cell in cells[count:]]
        then = " then" if reviewed.past else ""
        title = f"{self.judge.players[view.seat].whose} hand{then}"
        widgets.heading(
            canvas, head._replace(w=held[-1].right - head.x), title, counted(total(hand), "card")
        )
        widgets.heading(canvas, head.cut_left(shown[0].x - head.x)[1], f"Face up{then}")
        for card, cell in zip(art.HAND_ORDER, held, strict=True):
            draw_held(canvas, cell, card, hand.get(card, 0), reviewed.better)
        draws: list[Move] = [TakeCard(card) for card in view.face_up]
        for slot, cell in enumerate(shown[:-1]):
            if slot < len(draws):
                art.draw_card(canvas, cell, view.face_up[slot])
            else:
                art.draw_empty_card(canvas, cell)
        art.draw_card(canvas, shown[-1], art.DECK)
        places = dict(zip(reversed(draws), reversed(shown[: len(draws)]), strict=True))
        places[DrawCard()] = shown[-1]
        for move, words, ink in (
            (reviewed.played, reviewed.label.split()[0], reviewed.colour),
            (reviewed.better, "Better", theme.GOLD),
        ):
            if place := places.get(move):
                canvas.rect(place.inset(-3), None, 9, ink, 2)
                tag = place.cut_bottom(15)[0].inset(-2, 0).moved(0, 2)
                canvas.rect(tag, ink, 5)
                canvas.text(words, tag, theme.SECTION, theme.INK, "centre")

    def _draw_tickets(
        self, ui: Ui, box: Box, view: View, reviewed: ReviewedMove, across: int
    ) -> None:
        """Draw the offered and held tickets, `across` to a row, marking those better kept."""
        tickets = (*view.tickets, *view.offered)
        done = self._done_at(reviewed.before)
        order = sorted(tickets, key=lambda ticket: (ticket not in view.offered, ticket in done))
        with scrolling(ui, box, "Tickets then") as column:
            for first in range(0, len(order), across):
                cells = column.take(ticket_card.STRIP + 6).inset(3).columns(across, 8)
                for ticket, cell in zip(order[first:], cells, strict=False):
                    state = _state_of(ticket, view, reviewed, ticket in done)
                    mark = (
                        (DONE, art.GREEN)
                        if ticket in done
                        else (letter(tickets.index(ticket)), art.VIOLET)
                    )
                    face = ticket_card.TicketFace(
                        ticket, *mark, self._match.player_colours[view.seat], state, state
                    )
                    ticket_card.draw_ticket(ui.canvas, cell, self._board.layout, face)
                    if isinstance(reviewed.better, Keep) and ticket in reviewed.better.tickets:
                        mark_best(ui.canvas, cell)


def _target(view: View, move: Move | None) -> Route | str | None:
    """Return the route that a move claims or the city that it builds in, or else None."""
    if isinstance(move, BuildStation):
        return move.city
    claim = claimed_by(view, move) if move else None
    return claim[0] if claim else None


def _state_of(ticket: Ticket, view: View, reviewed: ReviewedMove, done: bool) -> str:
    """Return a ticket's caption in a review: whether it is complete, or was rightly kept."""
    if ticket not in view.offered or not isinstance(reviewed.played, Keep):
        return "Complete" if done else "Still to join"
    kept = ticket in reviewed.played.tickets
    if isinstance(reviewed.better, Keep) and kept != (ticket in reviewed.better.tickets):
        return "Kept, better left" if kept else "Left, better kept"
    return "Kept" if kept else "Left"
