"""Converts an SGF record to a match and back, losing nothing.

Each move becomes a node of the history, and its `SavedMove` keeps the properties that go with it.
What cannot be played here, a variation against the rules or another game, is kept as its text.
"""

from dataclasses import replace
from pathlib import Path

import msgspec

from game.hex.match import (
    NO_MOVE,
    HexMatch,
    HexNode,
    Player,
    Setup,
    SgfSource,
    alternatives,
    amend,
    edited,
    lost_on_time,
    main_line,
    player_named,
)
from solvers.errors import BadInput, IllegalMove
from solvers.hex import Ending, Record, Result, SetUp, Stone, Swap, decode_sgf, sgf
from solvers.hex.hexworld import is_link, parse_link
from solvers.hex.record import with_swap_corrected
from solvers.hex.sgf_syntax import (
    Node,
    Properties,
    escaped,
    parse_collection,
    parse_properties,
    simple_text,
    unescaped,
    write_properties,
    write_tree,
)
from solvers.wording import counted

MAX_NODES = 100_000  # the most nodes in one game, since each holds a whole board
_READ = sgf.MOVING | {
    "C"
}  # the properties that become a move or a comment, and are not kept as SGF


def read_file(data: bytes, _: Path) -> HexMatch:
    return read_record(decode_sgf(data))


def read_record(text: str) -> HexMatch:
    """Return the match for a HexWorld link, or for the first game of SGF. Raises `BadInput`."""
    if is_link(text):
        link = parse_link(text)
        bare = sgf.root_properties(Record(link.size, (), "Black", "White"))  # moves give any result
        match = _new_match(link, SgfSource(write_properties(bare)))
        for move in link.moves:
            match.play(move)
            amend(match.node, rank=0)
        match.cursor = match.cursor if link.shown is None else link.shown
        return match
    first, *others = sgf.read_games(text)
    match = _read_game(first, (), tuple(map(write_tree, others)))
    match.fresh = True
    return match


def other_game(match: HexMatch, index: int) -> HexMatch:
    """Return the match for another game of the collection, which keeps this one as it stands."""
    games = games_of(match)
    return _read_game(parse_collection(games[index])[0], games[:index], games[index + 1 :])


def games_of(match: HexMatch) -> tuple[str, ...]:
    """Return the SGF of each game in a match's collection, the match's own as it stands."""
    source = match.setup.source or SgfSource("")
    return *source.before, write_tree(_tree_of(match)), *source.after


def write_record(match: HexMatch) -> str:
    """Return the match as SGF, together with any other games of its collection."""
    return "".join(games_of(match))


def occasion(root: Properties) -> str:
    """Return one line with a game's title, event, date and result, as far as they are known."""
    return " · ".join(filter(None, (simple_text(root, key) for key in ("GN", "EV", "DT", "RE"))))


def notice_on_opening(match: HexMatch) -> str:
    """Return the notice for a record that has variations against the rules, or else ""."""
    nodes = match.line[0].subtree()[1:]
    count = len(match.setup.source.unplayable) if match.setup.source else 0
    count += sum(len(node.written.get("unplayable", ())) for node in nodes)
    words = f"Not shown: {counted(count, 'variation')} against the rules. Saving keeps them all."
    return words if count else ""


def _new_match(record: Record, source: SgfSource | None) -> HexMatch:
    """Return a match with a record's size, players and swap rule, but none of its moves."""
    black = Player(player_named(record.black, Stone.BLACK))
    white = Player(player_named(record.white, Stone.WHITE))
    swapped = any(isinstance(move, Swap) for move in record.moves)
    return HexMatch(Setup(black, white, record.size, swapped, source=source))


def _read_game(root: Node, before: tuple[str, ...], after: tuple[str, ...]) -> HexMatch:
    """Return the match for a game's whole tree. `before` and `after` are the file's other games."""
    match = _new_match(sgf.record_of(root), None)
    if sum(1 for _ in root.walk()) > MAX_NODES:
        raise BadInput(f"the game has more than the limit of {MAX_NODES:,} nodes")
    start = match.node
    head = root.properties
    # If the first node sets stones up, then its comment and its marks are about those.
    moving = bool(sgf.read_moves(head, 0))
    shown = {key: head.pop(key) for key in list(head) if key in _READ}
    shown |= {key: head.pop(key) for key in sgf.MARKS if moving and key in head}
    if not moving:
        start.comment = _comment(shown)
    top = _add_sgf_node(match, start, Node(shown, root.children), joined=True) if moving else start
    frontier = [(root, top)]
    unplayable: dict[HexNode, list[str]] = {}
    while frontier:
        given, parent = frontier.pop()
        for child in given.children:
            try:
                frontier.append((child, _add_sgf_node(match, parent, child)))
            except (BadInput, IllegalMove):
                unplayable.setdefault(parent, []).append(write_tree(child))
    source = SgfSource(write_properties(head), tuple(unplayable.pop(start, ())), before, after)
    for node, variations in unplayable.items():
        amend(node, unplayable=variations)
    match.line = start.onward()
    annotated = match.forked or any(node.comment for node in match.line)
    match.setup = msgspec.structs.replace(match.setup, source=source, studying=annotated)
    match.cursor = match.length
    return match


def _add_sgf_node(match: HexMatch, node: HexNode, given: Node, joined: bool = False) -> HexNode:
    """Add an SGF node's moves to the history below `node`, and return the node they lead to."""
    moves = sgf.read_moves(given.properties, node.state.turns) or [NO_MOVE]
    if isinstance(moves[-1], Swap):
        moves[-1] = with_swap_corrected(moves[-1], sgf.next_colour(given))
    if len(moves) > 1:  # try them first, so that an illegal one leaves none added
        state = node.state
        for move in moves:
            state = state.play(move)
    for move in moves:
        written = {**match.write_move(move), "rank": len(node.children), "sgf": ""}
        if joined:
            written["joined"] = True
        node = match.extend(node, move, written)
        joined = True
    if not sgf.MOVING.issuperset(given.properties):  # most nodes hold nothing but their move
        others = {key: each for key, each in given.properties.items() if key not in _READ}
        amend(node, sgf=write_properties(others))
        node.comment = _comment(given.properties)
    return node


def _comment(properties: Properties) -> str:
    return "\n".join(map(unescaped, properties.get("C", ())))


def _tree_of(match: HexMatch) -> Node:
    """Return the match's whole history as an SGF tree."""
    root = Node(root_properties(match))
    frontier = [(match.line[0], root)]
    while frontier:
        node, made = frontier.pop()
        if node.move is not None:
            for name, values in (sgf.move_properties(node.move) | match.properties(node)).items():
                shared = made.properties.get(name, []) if name in sgf.MARKS else []
                made.properties[name] = [*shared, *(v for v in values if v not in shared)]
            if "left" in node.written and not isinstance(node.move, SetUp):
                made.properties[f"{node.move.colour.name[0]}L"] = [f"{node.written['left']:g}"]
        if node.comment:
            made.properties["C"] = [
                "\n".join([*made.properties.get("C", ()), escaped(node.comment)])
            ]
        for child in alternatives(node):
            if len(node.children) == 1 and child.written.get("joined"):
                frontier.append((child, made))
            else:
                made.children.append(Node())
                frontier.append((child, made.children[-1]))
        source = match.setup.source or SgfSource("")
        for text in node.written.get("unplayable", ()) if node.parent else source.unplayable:
            made.children += parse_collection(text)
    return root


def root_properties(match: HexMatch) -> Properties:
    """Return the properties with which the game's record begins."""
    edits = dict(match.setup.edits)
    victor = main_line(match.line[0])[-1].state.victor
    if victor and not "".join(edits.get("re", ())).upper().startswith(victor.name[0]):
        edits.pop("re", None)  # a typed result gives way once the moves have decided otherwise
    return edited(_unedited_root(match), edits)


def _unedited_root(match: HexMatch) -> Properties:
    """Return the properties of the record's first node, before a study's edits are applied."""
    setup = match.setup
    line = main_line(match.line[0])
    moves = tuple(node.move for node in line if node.move and node.move != NO_MOVE)
    played = Record(setup.size, moves, setup.black.name, setup.white.name)
    if not setup.source:
        if lost_on_time(line[-1]) and played.result:
            played = replace(played, stated=Result(played.result.winner, Ending.TIME))
        time, increment = setup.clock or (0, 0)
        clock = {"TM": [f"{time:g}"], "OT": [f"fischer {increment:g}"]} if setup.clock else {}
        handicap = {"HA": [str(setup.handicap)]} if setup.handicap else {}
        return sgf.root_properties(played) | clock | handicap
    root = parse_properties(setup.source.root)
    # A record's own result stands, unless the game has been played on to another.
    if line[-1].parent and "sgf" not in line[-1].written and played.result:
        root["RE"] = [sgf.write_result(played.result)]
    return root
