"""The menus that run a room. A new setting is a row in `settings.py`, and a new action a line in `racers.py`."""
