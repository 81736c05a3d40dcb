"""The columns of an action's features. Each is 0 for an action that it does not concern."""

IS_CLAIM, IS_TAKE, IS_WILD, IS_DRAW, IS_TICKETS, IS_KEEP, IS_STATION, IS_IDLE = range(8)
# The draws that the action saves, for the core and for the whole plan
CORE_DRAWS_SAVED, DRAWS_SAVED = range(8, 10)
# A route: what it is, and what is paid for it
LENGTH, POINTS, IS_GREY, WILD_PAID, TUNNEL_RISK = range(10, 15)
# Its place in the plan. SAVING is how nearly it lies on a ticket's shortest way
IN_CORE, IN_EXTRAS, LOSS, IS_VITAL, SAVING, COMPLETES = range(15, 21)
# Its place in the seat's own network. SHOWS is how plainly the others can see that it is needed
LINE_GAIN, BONUS_SWING, TOUCHES, JOINS, AT_PLANNED_END, SHOWS = range(21, 27)
# Its place in the opponents' networks. HARM is their stake times their detour
INTEREST, BRIDGE, RIVAL_TOUCHES, RIVAL_CARDS, DETOUR, HARM, LOSS_AT_RISK = range(27, 34)
# What is left afterwards. STRANDS is the points of tickets that can no longer be finished
ENDS_GAME, STRANDS, TRAINS_LEFT, GAIN = range(34, 38)
# A card: how many are held, lacking, face up and unseen, and the best long route that it builds to
HELD, LACKING, SHOWN, UNSEEN, PROSPECT = range(38, 43)
# Tickets kept: how many, the points to be won and lost, their price, and the turns to spare
KEPT, KEPT_POINTS, LOST_POINTS, PRICE, SLACK = range(43, 48)
