from games.engine.refusals import Reason

NO_SUCH_ACTION = Reason("SE-12", "There is no such action to take back.")
ANSWER_FIRST = Reason("SE-18", "The other side has asked for something. Answer that first.")
NO_SUCH_PROPOSAL = Reason("SE-18", "That request no longer stands.")
OWN_PROPOSAL = Reason("SE-18", "Only the other side can agree to that.")
NOT_PUBLIC = Reason(
    "SE-18", "{} is concealed. Only what both sides see can be overruled."
)
NOT_WHILE_MOVING = Reason("SE-18", "Wait until the move is over.")
NO_ROOM = Reason("SE-18", "There is no room for {} there.")
MIGHT_BE_HELD = Reason("SE-18", "Troops could be hidden in {}, so it must be entered by a move.")
NO_CHANGE = Reason("SE-18", "That is how things stand already.")
NO_SUCH_FRONT = Reason("SE-18", "There is no such sub-table in play.")
GHOST_STATE = Reason("GH-12", "A ghost can be pinned, but takes no other marker.")
TERMS_SETTLED = Reason("SE-19", "That is settled once either side is ready.")
TAG_WHAT = Reason("SE-20", "A tag goes on one enemy piece, or on one feature.")
