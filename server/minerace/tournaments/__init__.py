"""A tournament as a state machine: entrants, pairings and standings. Its matches are played in rooms."""
