"""What the coach says of a decision in a duel."""

from webapp.coach.duel import values
from webapp.coach.duel.review import GRADES, Judged
from webapp.model.duel import Position
from webapp.model.games.blackjack.hand import count
from webapp.model.reading.table_talk import Total
from webapp.web.coach import messages as coach_says
from webapp.web.duel.reasons import reason
from webapp.web.rendering.figures import fixed, percent
from webapp.web.rendering.sentences import about, capitalized, graded, in_a_row, with_commas
from webapp.words import Message, Words, _

_DID = {
    "bet": (_("You bet %(bet)s."), _("%(name)s bet %(bet)s.")),
    "hit": (_("You hit."), _("%(name)s hit.")),
    "stand": (_("You stood."), _("%(name)s stood.")),
    "double": (_("You doubled."), _("%(name)s doubled.")),
    "split": (_("You split."), _("%(name)s split.")),
    "surrender": (_("You surrendered."), _("%(name)s surrendered.")),
    "insure": (_("You insured."), _("%(name)s insured.")),
    "decline": (_("You declined insurance."), _("%(name)s declined insurance.")),
}


def chance(share: float, places: int = 0) -> str:
    """Only what is certain is 0% or 100%."""
    while places < 2 and round(100 * share, places) in (0, 100) and share not in (0, 1):
        places += 1
    return percent(share, places)


def points(share: float) -> str:
    return fixed(100 * share, 1)


def label(choice: str) -> Message:
    return (
        _("Bet %(bet)s", bet=int(choice)) if choice.isdecimal() else coach_says.MOVE_NAMES[choice]
    )


def doing(choice: str) -> Words:
    if choice.isdecimal():
        return _("betting %(bet)s", bet=int(choice))
    return coach_says.doing(choice)


def situation(position: Position) -> Words:
    lead = position.own_lead
    standing = _("%(lead)s ahead") if lead > 0 else _("%(lead)s behind") if lead else _("level")
    if position.hands:
        total = Total(*count(position.in_play))
        hand = _("blackjack") if total.points == 21 else total.name
        faced = _("%(hand)s against %(up)s", hand=hand, up=coach_says.up_card(position.up))
    elif position.bets:
        faced = _("against a bet of %(bet)s", bet=position.bets[0])
    else:
        faced = _("first to bet")
    return capitalized(with_commas([standing.fill(lead=abs(lead)), faced]))


def correctness(judged: Judged) -> str:
    return "yes" if judged.grade == "best" else "no" if judged.is_mistake else ""


def headline(judged: Judged, is_brief: bool = False) -> Words:
    choice, is_best = judged.decision.choice, judged.grade == "best"
    if is_brief:
        more = label(choice) if is_best else _("%(choice)s cost %(cost)s", choice=label(choice))
    else:
        more = _("%(doing)s was right.") if is_best else _("%(doing)s cost %(cost)s points.")
    more = more.fill(doing=doing(choice), cost=points(judged.cost))
    return graded(judged.grade, coach_says.GRADES[judged.grade], more)


def verdict(judged: Judged) -> Words:
    return in_a_row([headline(judged), _explained(judged)])


def story(judged: Judged, player: Words | None) -> Words:
    """As in "You bet 20. Betting 60 would have made 65% into 73%", and why."""
    return in_a_row([did(judged.decision.choice, player), _explained(judged)])


def did(choice: str, player: Words | None) -> Words:
    return about(player, *_DID["bet" if choice.isdecimal() else choice], bet=choice)


def why_best(position: Position, best: str) -> Words:
    """Set it against the worst bet, the usual move, or else the next best."""
    found = values.chances(position)
    others = sorted((choice for choice in found if choice != best), key=found.__getitem__)
    other = others[0]
    if position.hands:
        other = usual if (usual := values.usual_move(position)) != best else others[-1]
    if found[best] - found[other] <= GRADES["best"]:
        return _("Another choice is as good.") if position.hands else _("Any bet is as good.")
    said = _("That leaves a chance of %(more)s, and %(other)s leaves %(less)s.")
    return _compared(position, best, other, said.fill(other=doing(other)))


def _explained(judged: Judged) -> Words:
    position, choice, is_forced = judged.decision
    if judged.grade == "best":
        why = why_best(position, choice)
    else:
        best = values.best_choice(position)
        said = _("%(doing)s would have made %(less)s into %(more)s.", doing=doing(best))
        why = _compared(position, best, choice, said)
    return in_a_row([_("The table chose this for an absent player.") if is_forced else "", why])


def _compared(position: Position, better: str, worse: str, said: Message) -> Words:
    more, less = (values.chances(position)[choice] for choice in (better, worse))
    places = 0 if more - less > GRADES["mistake"] else 1 if more - less > 0.001 else 2
    said = said.fill(more=chance(more, places), less=chance(less, places))
    is_close = more - less <= GRADES["close"]
    why = _("There is little in it.") if is_close else reason(position, better, worse)
    return in_a_row([capitalized(said), why])
