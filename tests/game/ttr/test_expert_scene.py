from game.ttr.definition import GAME as TICKET_TO_RIDE
from game.ttr.match import Seat, Setup, TtrMatch
from solvers import ttr
from tests.game.ttr.scene_helpers import open_game
from tests.solvers.ttr.tables import USA, chain, route, table


def test_hints_gain_their_chances_goals_are_drawn_and_the_review_names_the_better_move(driver):
    seats = Seat("You", "teal", None), Seat("Ada", "wine", ttr.Level.EXPERT)
    me = {"routes": chain("Denver", "Santa Fe", "Phoenix", "Los Angeles"), "hand": {"red": 2}}
    me["tickets"] = (USA.ticket("Denver", "El Paso"),)
    theirs = {
        "routes": chain("New York", "Washington", "Raleigh", "Atlanta"),
        "tickets": USA.tickets[:1],
    }
    match = TtrMatch(Setup(seats, 1))
    match.node.state = table(me, theirs, turns_left=2)
    driver.app.play(TICKET_TO_RIDE, match)
    driver.wait(0)
    game, backdrop = driver.scene.controller, driver.scene.board.backdrop
    driver.press("H")
    driver.until(lambda: game.jobs.hints and game.jobs.advice.rollouts, timeout=120)
    assert game.jobs.hints[0].win_chance > 0.5
    driver.click("Advisor: Rivals")
    driver.until(lambda: backdrop.shown and backdrop.shown.rival_tickets)
    assert (USA.ticket("Atlanta", "New York"), "wine") in backdrop.shown.rival_tickets
    theirs = {"routes": theirs["routes"] + chain("Calgary", "Winnipeg")}  # so the ticket decides
    match = TtrMatch(Setup(seats, 1))
    match.node.state = table(me, theirs, turns_left=2, ticket_deck=())
    driver.app.play(TICKET_TO_RIDE, match)
    driver.wait(0)
    game = driver.scene.controller
    driver.press("D", "D")
    driver.until(lambda: game.outcome)
    driver.press("V")
    review = driver.scene.review
    driver.until(lambda: review.job.done)
    assert review.judge.better_move(review.node).route == route("El Paso", "Santa Fe")
    assert "Nobody ever claimed" in review.judge.describe_aftermath(review.line, review.node)
    driver.press("Esc", "V")
    assert driver.scene.review.node is review.node  # at once, from the nodes
    assert not driver.app.worker.busy


def test_watch_replays_the_advisors_search_and_marks_what_is_likely_to_follow(driver):
    game = open_game(driver)
    driver.press("H")
    driver.until(lambda: game.jobs.simulation.done)
    driver.press("W", "Home")
    first = game.jobs.watched_report
    driver.press("End")
    assert 0 < first.rollouts <= game.jobs.watched_report.rollouts == game.jobs.advice.rollouts
    assert f"Candidate: {game.jobs.hints[0].move}" in driver.names()
    driver.settle()
    assert driver.scene.board.backdrop.shown.searched == {s.route for s in game.jobs.hints[0].line}
    driver.press("Esc")
    assert (game.jobs.watched_report, "Race" in driver.names()) == (None, True)
