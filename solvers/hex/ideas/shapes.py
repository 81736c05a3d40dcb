"""What a quiet move builds for its owner, and how it stands in the opponent's way."""

from solvers.hex.ideas.edges import edges_of
from solvers.hex.ideas.idea import Idea, IdeaKind, Markup, Placement
from solvers.hex.ideas.threats import join_threats
from solvers.hex.routes import bridges, chains, name_of_end, shortest_route, steps
from solvers.hex.rules import Cell, Position, Stone, distance, is_cell, name_of, neighbours
from solvers.hex.virtual_connections import HSearch, templates
from solvers.wording import counted, listed

_CORNER_ROWS = 5  # how far a corner reaches from each of its edges, on a large board
_CORNER_ROOM = 2  # a corner is not open if a stone lies within this many cells of the move
_MIN_SIZE_WITH_CORNERS = 8
_FARTHEST_BLOCK = 4  # the most rows that a block may lie ahead of the stone that it blocks


def join(placed: Placement) -> Idea | None:
    """Recognise a stone that touches two or more of the mover's chains or edges."""
    old = chains(placed.before, placed.mover)
    touched = {old[near]: near for near in neighbours(placed.size)[placed.cell] if near in old}
    if len(touched) < 2:
        return None
    words = f"joins {listed([name_of_end(near) for near in touched.values()])}"
    return Idea(IdeaKind.JOIN, words, Markup(stones=_on_board(*touched.values())))


def new_links(placed: Placement) -> Idea | None:
    """Recognise the bridges that the stone makes, and a template that its chain lacked."""
    cell = placed.cell
    phrases: list[str] = []
    made = [link for link in bridges(placed.after, placed.mover) if cell in (link.stone, link.end)]
    ends = [link.end if link.stone == cell else link.stone for link in made]
    if spanned := {placed.chains[end]: name_of_end(end) for end in ends}:
        phrases.append(f"bridges to {listed(list(spanned.values()))}")
    older = [stone for stone in placed.chain if stone != cell]
    had = {link.end for link in templates(placed.before, placed.mover, older)} if older else set()
    gained = [t for t in templates(placed.after, placed.mover, placed.chain) if t.end not in had]
    if gained:
        means = "an edge template" if len(gained) == 1 else "edge templates"
        phrases.append(f"secures {listed([name_of_end(link.end) for link in gained])} by {means}")
    if not phrases:
        return None
    markup = Markup(tuple(link.carrier for link in (*made, *gained)), _on_board(*ends))
    return Idea(IdeaKind.TEMPLATE if gained else IdeaKind.BRIDGE, listed(phrases), markup)


def open_corner(placed: Placement) -> Idea | None:
    """Recognise the first stone near a corner, where one edge of each colour meets."""
    cell = placed.cell
    size = placed.size
    stones = [*placed.before.cells(Stone.BLACK), *placed.before.cells(Stone.WHITE)]
    own, theirs = (
        min(edges_of(colour, size), key=lambda edge: edge.row(cell))
        for colour in (placed.mover, placed.opponent)
    )
    rows = _CORNER_ROWS if size >= 11 else size // 2 - 1

    def is_in_corner(other: Cell) -> bool:
        return own.row(other) <= rows and theirs.row(other) <= rows

    crowded = any(is_in_corner(s) or distance(cell, s) <= _CORNER_ROOM for s in stones)
    if size < _MIN_SIZE_WITH_CORNERS or crowded or not is_in_corner(cell):
        return None
    held = [t for t in templates(placed.after, placed.mover, [cell]) if t.end == own.vertex]
    gain = f"holds {own} by an edge template" if held else f"works toward {own}"
    words = (
        f"takes an empty corner, where one stone does two jobs: it {gain},"
        f" and stands in {placed.opponent_name}’s way to {theirs}"
    )
    return Idea(IdeaKind.CORNER, words, Markup(tuple(link.carrier for link in held)))


def open_centre(placed: Placement) -> Idea | None:
    """Recognise the first stone near the middle of the board."""
    middle = (placed.size // 2,) * 2
    stones = [*placed.before.cells(Stone.BLACK), *placed.before.cells(Stone.WHITE)]
    if distance(placed.cell, middle) > 1 or any(distance(s, middle) <= 1 for s in stones):
        return None
    words = f"takes the centre, from where it can work toward both of {placed.mover_name}’s edges"
    return Idea(IdeaKind.CENTRE, words)


def advance(placed: Placement) -> Idea | None:
    """Recognise a threat to join something, or else a shorter path between the mover's edges."""
    if threats := join_threats(placed):
        end, key, carrier = threats[0]
        verb = "join" if is_cell(end) else "reach"
        words = f"threatens to {verb} {name_of_end(end)} by {name_of(key)}"
        return Idea(IdeaKind.ADVANCE, words, Markup((carrier,), _on_board(end)))
    old, new = (shortest_route(each, placed.mover) for each in (placed.before, placed.after))
    if not (old and new and new.needed < old.needed):
        return None
    words = f"shortens {placed.mover_name}’s best path to {counted(new.needed, 'more stone')}"
    path = _empty(placed.after, new.cells)
    return Idea(IdeaKind.ADVANCE, f"{words}, counting bridges", Markup((path,)))


def cut(placed: Placement) -> Idea | None:
    """Recognise the cell on which the opponent would have linked two chains, or one and an edge."""
    theirs = chains(placed.before, placed.opponent)
    empty = set(placed.before.cells(Stone.EMPTY))
    reached: dict[Cell, Cell] = {}
    used: set[Cell] = set()
    for end, carrier in steps(placed.size)[placed.cell]:
        free = empty.issuperset(carrier) and used.isdisjoint(carrier)
        if free and end in theirs and theirs[end] not in reached:
            reached[theirs[end]] = end
            used.update(carrier)
    ends = sorted(reached.values(), reverse=True)[:2]  # so an edge comes last
    if len(ends) < 2 or not is_cell(ends[0]):
        return None
    own = placed.before.cells(placed.opponent)
    if HSearch(placed.after, placed.opponent, own, near=placed.cell).links(*ends):
        return None
    words = f"takes the cell that would link {placed.opponent_name}’s {name_of_end(ends[0])}"
    return Idea(IdeaKind.CUT, f"{words} to {name_of_end(ends[1])}", Markup(stones=_on_board(*ends)))


def block(placed: Placement) -> Idea | None:
    """Recognise a stone that stands between one of the opponent's and an edge that it lacks."""
    cell = placed.cell
    own = placed.before.cells(placed.opponent)
    if not own:
        return None
    search = HSearch(placed.after, placed.opponent, own, near=cell)
    for stone in sorted(own, key=lambda stone: distance(stone, cell)):
        for edge in edges_of(placed.opponent, placed.size):
            rows = edge.row(stone) - edge.row(cell)
            # The cells that are no farther away than they are ahead form a cone toward the edge.
            in_front = 0 < rows <= _FARTHEST_BLOCK and distance(stone, cell) == rows
            if in_front and not search.linked and not search.links(stone, edge.vertex):
                way = f"{placed.opponent_name}’s way from {name_of(stone)} to {edge}"
                if rows == 1:
                    return Idea(IdeaKind.CLOSE_BLOCK, f"stands in {way}", Markup(stones=(stone,)))
                words = f"blocks {way} from a distance, where a block is harder to walk round"
                return Idea(IdeaKind.DISTANT_BLOCK, words, Markup(stones=(stone,)))
    return None


def hindrance(placed: Placement) -> Idea | None:
    """Recognise a stone that makes the opponent's shortest route need more stones."""
    old, new = (shortest_route(each, placed.opponent) for each in (placed.before, placed.after))
    if not (old and new and new.needed > old.needed):
        return None
    words = (
        f"lengthens {placed.opponent_name}’s best path from {counted(old.needed, 'more stone')}"
        f" to {new.needed}, counting bridges"
    )
    return Idea(IdeaKind.CUT, words, Markup((_empty(placed.after, old.cells),)))


def _empty(position: Position, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Return those of the cells that are empty."""
    return tuple(cell for cell in cells if not position[cell])


def _on_board(*ends: Cell) -> tuple[Cell, ...]:
    """Return those of the ends that are cells, leaving out any edge."""
    return tuple(end for end in ends if is_cell(end))
