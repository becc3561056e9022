"""Refusals that only a real table has."""

from games.engine.core.refusals import Reason

BAD_LIST = Reason("CF-2", "{}")
NO_FORCE = Reason("CF-36", "Choose your force first.")
UNPLACED = Reason("GH-6", "Not placed yet: {}. Give each a place, or tap “Allocate for me”.")
NOT_OURS_TO_PLACE = Reason(
    "GH-6",
    "The stands still to place are another battlegroup’s. "
    "Wait for its player, or take it under “Team”.",
)
NOBODY_FIGHTS = Reason("CF-37", "A force needs at least one stand that fights.")
BAD_LIMIT = Reason("GH-7", "A ghost limit has no negative figures, and a ghost must cost points.")
TOO_MANY_GHOSTS = Reason("GH-7", "That would give more than {} ghosts.")
NO_SUCH_PLACE = Reason("SE-6", "You have no such hiding place or minefield.")
TOO_MANY_PLACES = Reason("CF-6", "A side can note at most {} places.")
SAY_WHERE = Reason("CF-6", "Say where: type a few words or a feature’s number, or tap the picture.")
NO_SUCH_FEATURE = Reason("RT-1", "This table has no feature {}.")
FEATURES_GIVEN = Reason("RT-1", "The scenario’s map numbers and names the features.")
FEWER_FEATURES = Reason(
    "RT-1", "The table has {} features already. A number cannot go, since troops may be under it."
)
TOO_MANY_FEATURES = Reason("RT-1", "A table can have at most {} features.")
ELSEWHERE = Reason("RT-2", "That is in {}, and not in {}.")
KNOWN_EMPTY = Reason("GH-16", "The enemy knows that you have nobody hidden in {}.")
LOOKS_FALSE = Reason(
    "RT-4", "Your entry {}, “{}”, looks like that place. Tick it, or say that it is somewhere else."
)
ALREADY_TRUSTING = Reason("RT-2", "You have offered that already.")
NOT_TRUSTING = Reason("RT-2", "Nobody has offered that.")
NO_MINES_THERE = Reason("CF-29", "No minefield has been found there.")
NO_SUCH_PHOTO = Reason("CF-6", "That pin is on no photo of this table.")
IN_MINEFIELD = Reason("CF-29", "Stands cannot hide in a minefield entry. Note a hiding place too.")
NOBODY_THERE = Reason("GH-14", "You have nobody hidden there any more.")
NOT_TOGETHER = Reason("GH-15", "A ghost starts with stands from one hiding place.")
NOBODY_GOES = Reason("GH-15", "Tick at least one stand, under “Choose who goes”.")
ARMOURED = Reason(
    "CF-31", "{} has armour. Roll anti-vehicle fire on the table, and enter the result."
)
ONE_AIM = Reason("CF-22", "Name one target: a feature or a ghost.")

QUESTION_OPEN = Reason("SE-8", "A question is waiting for its answer.")
NO_SUCH_QUESTION = Reason("SE-8", "That question has been settled already.")
OWN_QUESTION = Reason("SE-6", "Only the other side can answer your question.")
NOTHING_TO_NAME = Reason("SE-6", "This question needs only a yes or a no.")
NOT_THEIR_MOVE = Reason("CF-7", "The enemy does not have the initiative.")
NO_HELPER = Reason("HR-1", "{} has no commander who could help.")
NOT_MOVING = Reason("CF-19", "{} cannot have moved: its battlegroup has lost the initiative.")
ANSWER_THAT_FIRST = Reason("SE-8", "Another question is about {}. Settle that one first.")

NO_SUCH_UNIT = Reason("TM-6", "Your side has no such unit or dummy.")
TAP_FIRST = Reason("TM-13", "Zones are secret: first tap the piece’s place, under “Act or pass”.")
TAP_THE_TABLE = Reason("TM-13", "That place is off the table.")

EMPTY_NOTE = Reason("SE-15", "Write the note first.")
UNNAMED_ROLL = Reason("SE-15", "Say what the roll is for, so that it cannot be swapped later.")
NO_SUCH_NOTE = Reason("SE-15", "You have no such sealed note.")
BAD_ROLL = Reason("CF-16", "{}")
TIME_IS_UP = Reason("RT-5", "Time is up. Only the score is left to settle.")
FORCE_GIVEN = Reason("CF-36", "The scenario gives your force and your ghosts.")
NONE_LEFT = Reason("CF-36", "The scenario gives you {}.")
ROOM_FOR = Reason("CF-4", "There is no room for so many squads and HMGs: it holds {}. Pick fewer.")
NO_GHOST_GROUND = Reason("SC-1", "Your ghosts start off the table. Bring them on in play.")
