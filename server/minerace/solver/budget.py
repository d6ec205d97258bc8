"""Work is bounded by counting it, so that a result never depends on the speed of the machine."""


class OutOfSteps(Exception):
    """Raised and caught inside the solver. Its callers get "unknown" instead."""


class Budget:
    """Steps left to spend. A step is roughly a microsecond of work."""

    __slots__ = ("_parent", "left")

    def __init__(self, steps: int, parent: "Budget | None" = None) -> None:
        self.left = steps
        self._parent = parent

    def spend(self, steps: int) -> None:
        """Pay before doing the work. What cannot be afforded costs nothing, and raises `OutOfSteps`."""
        if steps > self.left:
            raise OutOfSteps
        if self._parent is not None:
            self._parent.spend(steps)
        self.left -= steps

    def share(self, most: int) -> "Budget":
        """A part of this budget, so that one hard question cannot use it all."""
        return Budget(min(most, self.left), self)
