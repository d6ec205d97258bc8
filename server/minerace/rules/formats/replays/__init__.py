"""Other programs' replays: which format a file has, and the game that its mouse events make."""
