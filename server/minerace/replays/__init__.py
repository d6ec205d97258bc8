"""Reading other programs' replays with ms_toollib, which can abort, and so runs in a process of its own."""
