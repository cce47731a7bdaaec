"""Why one choice in a duel is better than another, in plain words."""

from webapp.coach.duel import values
from webapp.coach.duel.odds import TOTALS
from webapp.model.duel import SECOND, Position
from webapp.web.rendering.sentences import in_a_row, listing
from webapp.words import Words, _

LATE = 2  # with more rounds left, it matters little who ends this one ahead
# By what each wins, in its own bets: the seat to act, and the other. The likeliest come first.
IF = {
    (-1, -1): _("Suppose that both lose their bets."),
    (1, 1): _("Suppose that both win their bets."),
    (1, -1): _("Suppose that this hand wins and the other loses."),
    (-1, 1): _("Suppose that this hand loses and the other wins."),
    (2, 1): _("Suppose that both win, and this hand has doubled."),
    (1, 0): _("Suppose that this hand wins and the other pushes."),
    (-1, 0): _("Suppose that this hand loses and the other pushes."),
    (2, -1): _("Suppose that this hand doubles and wins, and the other loses."),
}
_MATCH = _(
    "Ahead, bet about what the other did. Both mostly win or lose together, so the lead stays."
)
_DIFFER = _(
    "Behind, bet differently from the other. Both mostly win or lose together, and with like bets "
    "the gap stays."
)
# By whether it is the larger bet, and whether the seat is behind.
_SIZE = {
    (True, True): _("It takes a larger bet to close the gap in the time that is left."),
    (True, False): _("A larger bet does more to keep the other from getting past if both win."),
    (False, True): _(
        "A smaller bet does better when both lose, which is more often than both win."
    ),
    (False, False): _("A smaller bet puts less at risk, and there is no gap to close."),
}
_A_SECOND_BET = _("The score calls for a second bet, though the usual move does better in chips.")
_AGAINST_THE_CHART = {
    "double": _A_SECOND_BET,
    "split": _A_SECOND_BET,
    "surrender": _("At this score, losing half the bet for sure is safer than risking it all."),
    "insure": _("Insurance loses chips on average, but at this score its win is what matters."),
    "hit": _("This total is not enough at this score, so the risk of a bust is worth taking."),
    "stand": _("At this score, a bust would do more harm than a better total would do good."),
}
_NO_SECOND_BET = _("A second bet does better in chips, but at this score it is not worth the risk.")
_INSTEAD_OF = {
    "double": _NO_SECOND_BET,
    "split": _NO_SECOND_BET,
    "surrender": _("Giving up saves chips on average, but at this score the hand must be played."),
}


def reason(position: Position, better: str, worse: str) -> Words:
    if not position.hands:
        return _why_bet(position, int(better), int(worse))
    usual = values.usual_move(position)
    if better == usual:
        why = _("The score changes nothing here: it is the usual move for these cards.")
    elif better in ("hit", "stand") and usual in _INSTEAD_OF:
        why = _INSTEAD_OF[usual]
    else:
        why = _AGAINST_THE_CHART[better]
    is_last_word = position.rounds == 1 and position.turn == SECOND and not position.is_insuring
    has_stand = "stand" in (better, worse) and all(hand[1:] for hand in position.hands[SECOND])
    return in_a_row([_if_standing(position) if is_last_word and has_stand else "", why])


def _why_bet(position: Position, better: int, worse: int) -> Words:
    for results, supposing in IF.items() if position.rounds <= LATE else ():
        if position.lead_if(better, *results) > 0 >= position.lead_if(worse, *results):
            then = _("Then %(better)s ends the round ahead of any bet, and %(worse)s does not.")
            if position.bets:
                then = _("Then %(better)s ends the round ahead, and %(worse)s does not.")
            return in_a_row([supposing, then.fill(better=better, worse=worse)])
    for theirs in position.bets:
        nearer = abs(worse - theirs) - abs(better - theirs)
        if nearer * position.own_lead > 0:
            return _MATCH if nearer > 0 else _DIFFER
    return _SIZE[better > worse, position.own_lead < 0]


def _if_standing(position: Position) -> Words:
    leads = values.leads_if_standing(position)
    if max(leads) <= 0:
        return _("Standing never wins.") if max(leads) < 0 else _("Standing can only tie.")
    if min(leads) > 0:
        return _("Standing is sure to win.")
    ends = (total for total, lead in zip(TOTALS[1:], leads, strict=True) if lead > 0)
    spelled = listing(_("bust") if total > 21 else total for total in ends)
    return _("Standing wins only against the dealer's %(ends)s.", ends=spelled)
