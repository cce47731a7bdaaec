"""A position's choices, each with its chance."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.coach.duel import values
from webapp.coach.duel.review import judge
from webapp.model.duel import Decision, Position
from webapp.web.duel import messages as says
from webapp.web.duel.study_form import address_of
from webapp.web.rendering.sentences import capitalized
from webapp.words import Words, _


class Choice(NamedTuple):
    key: str
    label: Words
    chance: float
    text: str
    is_best: bool
    is_played: bool
    reply: str  # for a first bet, the address of the answers to it


class Answer(NamedTuple):
    position: Position
    situation: Words
    headline: Words
    why: Words
    verdict: Words  # on what was played, unless that is best
    choices: Sequence[Choice]


def answer(position: Position, played: str = "") -> Answer:
    found, best = values.chances(position), values.best_choice(position)
    is_first_bet = not position.bets
    choices = [
        Choice(
            key=key,
            label=says.label(key),
            chance=chance,
            text=says.chance(chance, 1),
            is_best=chance >= found[best] - values.TIE,
            is_played=key == played,
            reply=address_of(position.after_bets(int(key))) if is_first_bet else "",
        )
        for key, chance in found.items()
    ]
    is_worse = any(choice.is_played and not choice.is_best for choice in choices)
    return Answer(
        position=position,
        situation=says.situation(position),
        headline=capitalized(_("%(doing)s is best", doing=says.doing(best))),
        why=says.why_best(position, best),
        verdict=says.verdict(judge(Decision(position, played))) if is_worse else "",
        choices=sorted(choices, key=lambda each: -each.chance) if position.hands else choices,
    )
