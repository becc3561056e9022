"""What can be said of a file that claims to be a game's record."""

from games.engine.proof import audit, record
from games.engine.proof.audit import Fault, Findings
from games.engine.values import Value

OTHER_EDITION = (
    " The game was begun on another version of Ghost Umpire, whose rules may have differed. "
    "Its seed, its seals and its checksum hold."
)


class Verdict(Value, frozen=True, omit_defaults=False):
    #: Whether every seal, roll and ruling holds.
    sound: bool
    message: str
    #: Whether it may be imported: it is sound, or only a change in the rules speaks against it.
    watchable: bool = False
    #: The number of the first event that is wrong, counted from 1.
    event: int | None = None
    findings: Findings | None = None


def judge(content: bytes, edition: str) -> Verdict:
    try:
        read = record.read(content)
        findings = audit.audit(read)
    except record.Unreadable as error:
        return Verdict(False, str(error))
    except Fault as fault:
        excused = fault.kind == "ruling" and is_excused(read, edition)
        return Verdict(False, f"{fault}{OTHER_EDITION * excused}", excused, fault.event or None)
    return Verdict(True, "Every seal, roll and ruling holds.", True, findings=findings)


def is_excused(read: record.Record, edition: str) -> bool:
    if audit.opening_of(read)[0].edition == edition:
        return False
    try:
        audit.audit_without_rules(read)
    except Fault:
        return False
    return True
