import json
import random
from statistics import fmean

import pytest

from benchmarks.tournament.games import GAMES
from benchmarks.tournament.log import Log
from benchmarks.tournament.ratings import compare, fit
from game.folders import FIRST_PLAYER, folder_of
from game.players import results
from game.players.glicko import Rating
from game.players.lineup import Lineup
from game.players.people import People
from game.players.results import Result, Score, Standing
from solvers.errors import BadInput
from solvers.opponents import Opponent, expected_score

LADDER = tuple(Opponent(f"b{n}", f"The Bot {n}", 400 + 200 * n, "") for n in range(8))


def game(date, opponent, score, fair=True):
    return Result(date, str(date), (Score(opponent, score),), fair, fair)


def test_glicko_gives_the_worked_example_of_its_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    assert Rating(1500, 200).after_games(games) == pytest.approx((1464, 151.4), abs=0.2)


@pytest.mark.parametrize("strength", [500, 1300])
def test_following_the_suggestions_finds_a_players_strength(strength):
    found = []
    for rng in map(random.Random, range(8)):
        played = []
        for date in range(40):
            opponent = Standing(played, LADDER, date).suggestion
            won = rng.random() < expected_score(strength, opponent.rating)
            played.append(game(date, opponent.id, float(won)))
        found.append(Standing(played, LADDER, 40).rating.value)
    assert fmean(found) == pytest.approx(strength, abs=100)


def test_helped_games_move_nothing_and_time_makes_a_rating_unsure():
    fair = [game(date, "b1", date % 2) for date in range(20)]
    standing = Standing([*fair, game(30, "b1", 1, False), game(31, "b7", 1, False)], LADDER, 32)
    assert standing.rating == Standing(fair, LADDER, 32).rating
    records = [standing.record_against(id) for id in ("b1", "b7", "b2")]
    assert records == ["Won 10 of 20", "Played with help", "No record yet"]
    assert standing.figure + "?" == Standing(fair, LADDER, 400 * 86_400).figure


def test_a_deal_counts_once_and_a_damaged_result_is_reported_and_kept():
    for deal, score in (("a", 0), ("b", 1), ("a", 1)):
        results.add_result(FIRST_PLAYER, "hex", deal, game(ord(deal), "b0", score))
    loaded = results.load_results(FIRST_PLAYER, "hex", pytest.fail)
    assert sorted((r.moves, r.scores[0].score) for r in loaded) == [("97", 0), ("98", 1)]
    (damaged := folder_of(FIRST_PLAYER) / "results" / f"hex-{results.digest('a')}.json").write_text(
        "{"
    )
    with pytest.raises(BadInput):
        results.add_result(FIRST_PLAYER, "hex", "a", game(1, "b0", 1))
    reports = []
    assert len(results.load_results(FIRST_PLAYER, "hex", reports.append)) == 1
    assert ("leaves out 1 result" in reports[0], damaged.read_text()) == (True, "{")


def test_two_windows_keep_each_others_people_and_a_name_is_never_a_path(data_folder):
    one, other = People(pytest.fail), People(pytest.fail)
    assert ([person.name for person in one.present], data_folder.exists()) == (["Player 1"], False)
    odd = one.add("../Zoë")
    other.add("Bo")
    one.rename(FIRST_PLAYER, "  Ann ")
    other.set_removed(odd.id, True)
    assert [(p.name, p.removed) for p in People(pytest.fail).everyone] == [
        ("Ann", False),
        ("../Zoë", True),
        ("Bo", False),
    ]
    assert {path.name for path in data_folder.parent.rglob("*.*")} == {"person.json"}
    for name in ("bo", "../ZOE\u0308", "You", " ", "x" * 17, "a\x1bb"):
        with pytest.raises(BadInput):
            one.add(name)


def test_a_person_whose_file_is_newer_is_listed_and_left_alone():
    path = folder_of(People(pytest.fail).add("Bo").id) / "person.json"
    path.write_text(text := json.dumps({"version": 2, "name": "Bo"}))
    people = People((reports := []).append)
    with pytest.raises(BadInput, match="newer"):
        people.rename(people.present[1].id, "Cy")
    assert (people.present[1].name, bool(reports), path.read_text()) == ("Player 2", True, text)


def test_lots_are_even_and_keep_the_order_round_the_table():
    lineup = Lineup(People(pytest.fail), LADDER, 5)
    lineup.add(person=FIRST_PLAYER)
    lineup.add(bot="b1")
    lineup.add(bot="b1")
    orders = [" ".join(seat.name for seat in lineup.seated(seed, True)) for seed in range(300)]
    for order in ("You The Bot 1 The Bot 1 2", "The Bot 1 2 You The Bot 1"):
        assert 75 < orders.count(order) < 125
    assert len(set(orders)) == 3


def test_the_tournament_recovers_known_ratings_and_resumes(tmp_path, monkeypatch):
    ids = list(GAMES["hex"].characters)[:4]
    true = dict(zip(ids, (400, 450, 700, 800), strict=True))

    def play(pair, seed):
        rng = random.Random(f"{pair} {seed}")
        return float(rng.random() < expected_score(true[pair[0]], true[pair[1]]))

    monkeypatch.setitem(GAMES, "hex", GAMES["hex"]._replace(play=play))
    fits = []
    for name, stages in (("whole", [200]), ("resumed", [50, 200])):
        for games in stages:
            log = Log(tmp_path / name, "hex", checking=False)
            log.extend([pair for pair in log.games if set(pair) <= set(ids)], games, 100)
        fits.append(fit(ids, [g for each in log.games.values() for g in each], 400))
    assert fits[0] == fits[1]
    for id, measured in fits[0].items():
        assert abs(measured.rating - true[id]) <= measured.margin < 70
    wrong = fits[0] | {ids[1]: fits[0][ids[3]]}
    assert (compare(log, fits[0]), bool(compare(log, wrong))) == (0, True)
