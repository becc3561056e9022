"""The guided first game: a set-up, and the steps with the dice that each needs."""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.core import commands as c
from games.engine.core.state import Orders
from games.engine.core.view import TableView
from games.engine.mapped import reactions
from games.engine.scenarios.format import Scenario
from games.engine.scenarios.shelf import shipped
from games.engine.table.terrain import Point

#: Any will do: scripted dice need a fixed seed, which rolls only once the guide has ended.
SEED = 1
#: For any dice beyond those that a step names, should the rules come to roll more.
MISSES = (2, 1, 3) * 4
#: Nobody should be hurried in a first game.
WINDOW_SECONDS = 600
#: How far from the ring a move may be aimed.
LEEWAY = 1.3
PLATOON, DUMMY, OBSERVER = (f"red-ghost-{number}" for number in range(1, 4))
HILL = "4"
FARM: Point = (15.6, 7.6)
FIELD: Point = (14.6, 19.2)
ROAD: Point = (11.2, 16.6)
GAP: Point = (5.4, 11.6)

Orderly = Callable[[TableView], list[c.Command]]


def scenario() -> Scenario:
    intro = shipped()["intro"]
    waits = {"window_seconds": WINDOW_SECONDS, "held_window_seconds": WINDOW_SECONDS}
    rules = replace(intro.battle.rules, **waits)
    return replace(intro, battle=replace(intro.battle, rules=rules))


def stand(view: TableView, name: str, unit: str = "") -> str:
    """Its id; or, if the view has no such stand, one that any command is refused for."""
    return next((p.id for p in view.pieces.values() if p.name == name and unit in p.unit_name), "")


def ours(view: TableView, name: str) -> str:
    """One of the platoon that starts on the table."""
    return stand(view, name, "2 Platoon")


def theirs(view: TableView, name: str) -> str:
    return stand(view, name, "Zug")


def attack(view: TableView) -> list[c.Command]:
    first = [p.id for p in view.pieces.values() if p.unit_name == "1 Platoon" and p.kind != "fo"]
    line = {"Rifle squad 1": 6.9, "Rifle squad 2": 5.6, "Rifle squad 3": 4.3}
    return [
        c.Deploy(PLATOON, (14.6, 23.0)),
        c.Assign(PLATOON, tuple(first)),
        c.Deploy(DUMMY, (10.0, 21.6)),
        c.Deploy(OBSERVER, (20.6, 22.8)),
        c.Assign(OBSERVER, (stand(view, "FO"),)),
        *(c.Deploy(ours(view, name), (x, 19.9)) for name, x in line.items()),
        c.Deploy(ours(view, "PC"), (5.6, 21.2)),
        c.Ready(),
    ]


def defence(view: TableView) -> list[c.Command]:
    posts = {
        "Rifle squad 1": FARM,
        "Rifle squad 2": (9.6, 8.6),
        "Rifle squad 3": (6.4, 9.2),
        "PC": (3.4, 3.4),
        "HMG": (17.0, 2.6),
    }
    in_the_open = Orders("in-the-open", at_ghosts=True)
    return [
        *(c.Deploy(theirs(view, name), pos, hidden=True) for name, pos in posts.items()),
        c.GiveOrders(in_the_open, theirs(view, "Rifle squad 1")),
        c.Wave(True),
        c.Ready(),
    ]


def nothing(view: TableView) -> list[c.Command]:
    return []


class Step(NamedTuple):
    title: str
    text: str
    #: What it speaks of, which must be in view.
    look: tuple[Point, ...] = ()
    #: What the player is to do, in words and as a command. With neither, he just reads.
    task: str = ""
    order: Callable[[TableView], c.Command | None] = lambda view: None
    #: What the enemy does once it is done.
    reply: Orderly = nothing
    #: What the task or the reply rolls, with the faces that matter first.
    dice: tuple[int, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return self.dice and self.dice + MISSES


def sortie(view: TableView) -> list[c.Command]:
    sneak = c.StartGhost(HILL, (theirs(view, "Rifle squad 2"),), (GAP,))
    return [c.GiveOrders(None, theirs(view, "Rifle squad 1")), c.Wave(False), sneak]


def reaction(view: TableView) -> c.Command | None:
    for move in view.pending.values():
        for shot in reactions.chances(view, move, reactions.stands_able(view, move)):
            firers = tuple(firer.id for firer in shot.firers)
            return c.React(move.id, firers, shot.along, shot.leg.piece)
    return None


def return_fire(view: TableView) -> list[c.Command]:
    return [c.Fire((theirs(view, "Rifle squad 3"),), ours(view, "Rifle squad 2"))]


STEPS = (
    Step(
        "Take the farm",
        "You lead the British, in red. Take the farm with the flag by 08:00, and you win. The "
        "Germans are hidden: they could be at any ? on the table.",
        (FARM, (5.6, 21.2), (20.6, 22.8)),
    ),
    Step(
        "Ghosts",
        "The enemy sees only a numbered ghost. The violet badge, which only you see, says that "
        "Ghost 1 is really four stands.",
        task="Tap Ghost 1, tap the ring, then Move.",
        order=lambda view: c.Move(PLATOON, (FIELD,)),
    ),
    Step(
        "The initiative",
        "There are no turns. You keep the initiative, and go on acting, until something fails. "
        "Ghost 2 is a dummy, so let it draw their fire.",
        task="Tap Ghost 2, tap the ring, then Move.",
        order=lambda view: c.Move(DUMMY, (ROAD,)),
        dice=(6, 6, 1),
    ),
    Step(
        "Reactive fire",
        "A squad in the farm saw the move and fired. Each 5 or 6 hits: one pins, two suppress, "
        "three kill. You lost the dummy and the initiative, but now you know where they are.",
        (FARM, ROAD),
        reply=sortie,
    ),
    Step(
        "Your turn to react",
        "A German ghost is moving in sight of your squads. Is it real? A suppress will tell.",
        task="Fire at it.",
        order=reaction,
        # A suppress, two misses, and a 6 for the clock.
        dice=(5, 6, 1, 2, 2, 3, 1, 1, 2, 6),
    ),
    Step(
        "Recon by fire",
        "It was real, and shooting it down won you the initiative. More may hide on that hill. "
        "Recon by fire (RBF) finds them on a 6.",
        task="Tap the ringed squad, tap the hill’s ring, then Recon by fire.",
        order=lambda view: c.Rbf((ours(view, "Rifle squad 2"),), HILL),
        dice=(6,),
    ),
    Step(
        "Fire",
        "Found one! But you must shoot the nearest enemy that you see, at any range. You "
        "keep the initiative only if you suppress, and a second suppress kills.",
        task="Tap the ringed squad, tap the ringed enemy, then Fire.",
        order=lambda view: c.Fire((ours(view, "Rifle squad 2"),), theirs(view, "Rifle squad 2")),
        dice=(6, 3, 2),
    ),
    Step(
        "Losing the initiative",
        "That did not suppress, so the Germans have the initiative. The bar at the top always "
        "says who has it.",
        (GAP, (5.6, 19.9)),
        reply=return_fire,
        dice=(6, 1),
    ),
    Step(
        "Rally",
        "Their shot only pinned you, so the initiative is yours again. A pinned stand can fire, "
        "but cannot move until it rallies.",
        task="Tap the pinned squad, then Rally.",
        order=lambda view: c.Rally(ours(view, "Rifle squad 2")),
        reply=lambda view: [c.Wave(True)],
        dice=(6,),
    ),
    Step(
        "Assault",
        "That German squad is still suppressed, so go in. An assault is a move into contact.",
        task="Tap the ringed squad, tap the ringed enemy, then Assault.",
        order=lambda view: c.Move(ours(view, "Rifle squad 2"), (GAP,), wait=True),
    ),
    Step(
        "Close combat",
        "More squads could join in first, but this one is enough. Each side rolls one die, and "
        "the loser is killed.",
        task="Fight it out.",
        order=lambda view: c.ResolveAssault("red"),
        dice=(5, 2),
    ),
    Step(
        "Over to you",
        "Play on against the computer. Suppress the farm, sneak Ghost 1 close, reveal it and "
        "assault. Ghost 3 calls fire and smoke. Pass when you are done, but the clock may move "
        "after each German initiative.",
        (FARM, FIELD, (20.6, 22.8)),
    ),
)


def fits(command: c.Command | None, order: c.Command) -> bool:
    """Whether it is what the step asks for, as nearly as a finger can manage."""
    if isinstance(command, c.Action):
        command = replace(command, initiative=None)
    if isinstance(command, c.Move) and isinstance(order, c.Move):
        near = len(command.path) == 1 and math.dist(command.path[0], order.path[0]) <= LEEWAY
        return near and replace(command, path=order.path) == order
    return command == order
