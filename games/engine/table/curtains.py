"""What blocks sight besides terrain: lines of smoke or of a border, and discs of smoke."""

import math
from typing import NamedTuple

from games.engine.table.measures import RADIUS, WIDTH, crosses, meets
from games.engine.table.terrain import Point

Line = tuple[Point, Point]
#: A centre this deep in a cloud is a base within one stand width of its edge (LL-20).
RIM = WIDTH + RADIUS


class Cloud(NamedTuple):
    centre: Point
    radius: float

    def holds(self, point: Point) -> bool:
        return math.dist(self.centre, point) < self.radius


Curtain = Line | Cloud


def hides(curtain: Curtain, eye: Point, point: Point) -> bool:
    """With a cloud, sight is not mutual: a stand at its rim is seen, and sees nothing outside."""
    if not isinstance(curtain, Cloud):
        return crosses(eye, point, *curtain)
    if curtain.holds(eye):
        return not curtain.holds(point)
    entry = meets(eye, point, *curtain)
    if entry is None:
        return False
    return not curtain.holds(point) or (1 - entry) * math.dist(eye, point) > RIM
