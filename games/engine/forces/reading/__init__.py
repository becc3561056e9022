"""Orders of battle as people type them: pasted lists and CSV in, a `Force` out, and back."""

from games.engine.forces.reading.files import read_file
from games.engine.forces.reading.reader import read_force
from games.engine.forces.reading.report import (
    MAX_BYTES,
    MAX_STANDS,
    Assumption,
    ForceError,
    Reading,
    Unread,
)
from games.engine.forces.reading.writer import write_force

__all__ = [
    "MAX_BYTES",
    "MAX_STANDS",
    "Assumption",
    "ForceError",
    "Reading",
    "Unread",
    "read_file",
    "read_force",
    "write_force",
]
