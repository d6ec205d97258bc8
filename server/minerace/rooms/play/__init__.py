"""Within a round: boards, moves, clocks and standings."""
