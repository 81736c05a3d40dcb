"""`frontier opponents`."""

import click

from game.cli.common import print_json, print_table, seedless_options


@click.command()
@click.argument("game", type=click.Choice(["ttr", "hex"], case_sensitive=False))
@seedless_options
def opponents(game: str, as_json: bool) -> None:
    """List the computer's players in a game, the weakest first.

    Ratings are Elo: a lead of 400 points means odds of 10 to 1.
    """
    from game.catalogue import all_games
    from solvers.opponents import stored_ratings

    definition = all_games()[game]
    levels = {id: level for level, id in definition.levels.items()}
    measured = stored_ratings().games[game].ratings
    rows = [
        each._asdict() | {"level": levels.get(each.id), "margin": measured[each.id].margin}
        for each in definition.opponents()
    ]
    if as_json:
        print_json({"opponents": rows})
        return
    table = ([r["id"], r["name"], r["rating"], r["level"] or "", r["style"]] for r in rows)
    print_table(["Id", "Name", "Rating", "Level", "Style"], table)
