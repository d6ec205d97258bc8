"""What the host of an event adds to a race: head starts, sitting out, and results that last."""
