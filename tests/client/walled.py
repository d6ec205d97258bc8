"""A small layout whose wall of mines keeps each reveal on its right to a single cell."""

LAYOUT = "S..*.\n...*.\n...*.\n...*."
START, MINE, BEYOND_THE_WALL = 0, 3, [4, 9, 14, 19]


async def clear(client):
    """Win, and return the game's record if that ended the round."""
    for cell in [START, *BEYOND_THE_WALL]:
        await client.reveal(cell)
    return client.view.room.game and await client.api.game(client.view.room.game)


def clicks_in(game):
    return [(kind, cell) for _, kind, cell in game["seats"][0]["moves"] if cell is not None]


def playing(view):
    return view.room.phase == "playing"


def finished(view):
    return view.room.phase == "finished"
