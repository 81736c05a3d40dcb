"""Whatever an editor accepts, its save opens again."""

import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.graph.editor import Editor
from game.graph.match import GraphMatch
from game.hex.match import HexMatch, Player, Setup
from game.shell.storage import saves
from solvers import IllegalMove
from solvers.hex.sgf_syntax import escaped
from tests.game.planks.test_controller import start

# These are the default characters, which Hypothesis takes seconds to find by encoding each one.
characters = st.characters(exclude_categories=["Cs"])
awkward = "e\u0301\u00e9 \ufeff\r\n\\]\"'\u2028\x1b🚂1.-"
typed = st.text(awkward, max_size=5) | st.text(characters, max_size=3)
numbers = typed | st.floats().map(str)
edits = st.one_of(
    st.tuples(st.just("rename"), typed),
    st.tuples(st.sampled_from(["set_h", "set_weight"]), numbers),
    st.tuples(st.sampled_from(["add_vertex", "remove", "reverse", "use_cursor"])),
    st.tuples(st.sampled_from(["move_cursor", "nudge"]), st.sampled_from(["Left", "Up", "Right"])),
)


def assert_opens_again(match):
    saved = saves.snapshot(match)
    again = saves.replayed(saves.parse_save(saves.write_save(saved)), type(match).from_setup)
    assert saves.snapshot(again) == saved


@given(st.lists(edits, max_size=25))
@example([("add_vertex",), ("rename", "\u00e9"), ("add_vertex",), ("rename", "e\u0301")])
def test_the_graph_editor(steps):
    match = GraphMatch.of_example("ties")

    def play(change):
        try:
            match.play(change)
        except IllegalMove:
            return False
        return True

    editor = Editor(match, play, lambda words: None)
    for action, *arguments in steps:
        needs = {"rename": editor.vertex, "set_h": editor.vertex, "set_weight": editor.edge}
        if needs.get(action, True):  # or the window does not show the field
            getattr(editor, action)(*arguments)
        editor.forget_stale_selection()
    assert_opens_again(match)


@given(typed, typed)
def test_the_details_and_the_name_of_a_hex_study(detail, label):
    match = HexMatch(Setup(Player("Ann"), Player("Bo"), 5))
    match.edit(match.node, {"GN": [escaped(detail)]})
    match.label = label
    assert_opens_again(match)


@pytest.mark.parametrize("seed", range(3))
def test_the_plank_editor(host, seed):
    chance, game = random.Random(seed), start(host, 3)
    game.toggle_editing()
    for _ in range(150):
        if chance.random() < 0.1:
            game.resize(chance.randint(0, 9), chance.randint(0, 9))
        else:
            game.tool = chance.choice(list(type(game.tool)))
            game.click(
                (
                    chance.randrange(2 * game.level.width) / 2,
                    chance.randrange(2 * game.level.height) / 2,
                )
            )
    assert_opens_again(game.match)
