"""Team games, and chat."""

from django.utils.safestring import SafeString

from games.engine.core.events import teams
from games.engine.core.view import Facts
from games.screen import describe
from games.screen.words.phrases import Line, army, faces, named, say, who, wording

ROLLS = {
    "activation": ("acts outside its zone", "TM-13"),
    "boundary": ("rolls for its new boundary", "TM-17"),
    "transfer": ("tries a transfer", "TM-21"),
    "crossing": ("tries to cross to the next sub-table", "TM-4"),
}
#: Of several rolls, the news keeps the one that is marked so.
FAILS = SafeString('<b class="decisive">fails</b>')


def said(event: teams.Said, facts: Facts) -> Line:
    seat = facts.seats[event.seat]
    return say("{}: {}", named(seat.side, seat.name), event.text)._replace(chat=True)


def battlegroups_held(event: teams.BattlegroupsHeld, facts: Facts) -> Line | None:
    seat = facts.seats[event.seat]
    held = describe.listed([facts.battle.group_name(id) for id in event.battlegroups])
    return (
        say("{} now holds {}.", named(seat.side, seat.name), held or "nothing")
        if seat.name
        else None
    )


def referee_seated(event: teams.RefereeSeated, facts: Facts) -> Line:
    return say("{} is the referee, and sees everything.", event.name, rule="SE-14", major=True)


def zones_set(event: teams.ZonesSet, facts: Facts) -> Line:
    return say("{} put a zone map in force.", army(facts, event.side), rule="TM-8")


def order_change_declared(event: teams.OrderChangeDeclared, facts: Facts) -> Line:
    return say("{} declare an order change.", army(facts, event.side), rule="TM-16")


def team_rolled(event: teams.TeamRolled, facts: Facts) -> Line:
    group, (deed, rule) = (
        named(event.side, facts.battle.group_name(event.battlegroup)),
        ROLLS[event.purpose],
    )
    result = faces([event.die], event.needs), "succeeds" if event.die >= event.needs else FAILS
    return say("{} {}, needing {}+: {} it {}.", group, deed, event.needs, *result, rule=rule)


def turns_asked(event: teams.TurnsAsked, facts: Facts) -> Line:
    order = ", then ".join(facts.battle.group_name(id) for id in event.queue)
    return say("{} asks for one at a time: {}.", facts.seats[event.seat].name, order, rule="TM-10")


def transferred(event: teams.Transferred, facts: Facts) -> Line:
    group = facts.battle.group_name(event.battlegroup)
    return say("{} is transferred to {}.", who(facts, *event.stands), group, rule="TM-21")


def forfeited(event: teams.Forfeited, facts: Facts) -> Line:
    group = named(event.side, facts.battle.group_name(event.battlegroup))
    return say("{} forfeits its next initiative.", group, rule="TM-21")


def marched_off(event: teams.MarchedOff, facts: Facts) -> Line:
    table = facts.fronts[event.battlegroup]
    return say("{} marches off to {}.", who(facts, *event.stands), table, rule="TM-3")


def crossed(event: teams.Crossed, facts: Facts) -> Line:
    stands, table = (stand.id for stand in event.stands), facts.fronts[event.stands[0].battlegroup]
    return say("{} crosses to {}.", who(facts, *stands), table, rule="TM-4")


WORDS = wording(
    *(said, battlegroups_held, referee_seated, zones_set, order_change_declared),
    *(team_rolled, turns_asked, transferred, forfeited, marched_off, crossed),
    silent=[teams.ZonesDrafted, teams.ReactionBarred, teams.Claimed, teams.Faced, teams.HeldUp],
)
