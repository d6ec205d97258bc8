"""Solo and race rooms as state machines, and what each viewer may see. Pure: time and chance come in."""
