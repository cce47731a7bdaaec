"""The value of a split, with resplits. Values are as in `tree`, one for each up card."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from webapp.coach.engine.dealer import Flags, Floats
from webapp.coach.engine.shoes import MOST_PAIR_CARDS, SharedShoe, removals
from webapp.coach.engine.tree import Hands, Tree, hands_from
from webapp.model.games.blackjack.rules import Rules

WHOLE, PAIRED = 0, 1


class Choices(NamedTuple):
    """Where a split hand hits, and where it doubles (drawing hand by 1 by up card)."""

    hits: Flags
    doubles: Flags


class Split(NamedTuple):
    # By the bets that a hand has at risk: its worth as a WHOLE, and once it has PAIRED again.
    # Each is by the number of further pair cards that are out of the shoe, and by up card.
    worths: dict[int, Floats]
    pairs: list[float]  # by up card: the unseen cards of the pair's value
    unseen: float
    limit: int

    def value(self, at_risk: int, limit: int) -> Floats:
        """Value the better of splitting once, and resplitting whenever `limit` hands allow.

        The first hand keeps what was `at_risk`, and the new ones are free if the split is.
        """
        first, new = self.worths[at_risk], self.worths[min(self.worths)]
        limit = min(limit, self.limit)
        weights = np.array([_resplitting(pairs, self.unseen, limit) for pairs in self.pairs])
        resplit = np.einsum("uhwa,hwau->u", weights[..., : first.shape[1]], np.array([first, new]))
        value: Floats = np.maximum(first[WHOLE, 0] + new[WHOLE, 0], resplit)
        return value


def split_of(pair: int, shoe: SharedShoe, rules: Rules, limit: int, affords_double: bool) -> Split:
    """Work out a split into at most `limit` hands. The shoe still holds the pair."""
    takes_one_card = pair == 1 and not rules.hits_split_aces
    limit = 2 if pair == 1 and not rules.resplit_aces else limit
    hands = hands_from((pair,), rules, most_points=10 if takes_one_card else 21)
    numbers = removals().split[pair][hands.nodes, : 2 * (limit - 2) + 1]
    risks = (0, 1) if rules.splits_free(pair) else (1,)
    if takes_one_card:
        first_only = np.arange(hands.drawing.stop)[:, None, None] == 0
        choices = [Choices(first_only, np.zeros_like(first_only))] * len(risks)
    else:
        tree = Tree(hands, shoe.after(numbers[:, :1]), rules)
        choices = [_best_choices(tree, rules, at_risk, affords_double) for at_risk in risks]
    # The same choices are valued again with each number of further pair cards out of the shoe.
    is_reached, draws = _reached(hands, choices, slice(None))
    kept, reached = hands.only(draws, is_reached & ~draws)
    meet_a_low_one = _reached(hands, choices, shoe.low_ups)[0][kept] if shoe.ups[1:] else None
    tree = Tree(reached, shoe.after(numbers[kept], meet_a_low_one), rules)
    drawing = kept[reached.drawing]
    worths = {}
    for at_risk, (hits, doubles) in zip(risks, choices, strict=True):
        values = _following(tree, Choices(hits[drawing], doubles[drawing]), at_risk)
        worths[at_risk] = values[[0, reached.after[pair - 1, 0]]]
    pairs = [float(shoe.counts[pair - 1]) - 2 - (up == pair) for up in shoe.ups]
    return Split(worths, pairs, float(shoe.counts.sum()) - 3, limit)


def _best_choices(tree: Tree, rules: Rules, at_risk: int, affords_double: bool) -> Choices:
    hands = tree.hands
    hit, stand = tree.hit(at_risk), tree.stand(at_risk)[hands.drawing]

    def may_double(total: int, is_soft: bool) -> bool:
        is_allowed = rules.double_after_split and total < 21 and rules.doubles_on(total, is_soft)
        return is_allowed and (affords_double or rules.doubles_free(total, is_soft))

    doubles, two_cards = np.zeros(hit.shape, bool), hands.after[:, 0]
    totals = zip(hands.totals[two_cards].tolist(), hands.is_soft[two_cards].tolist(), strict=True)
    if len(at := two_cards[[may_double(*total) for total in totals]]):
        doubles[at] = tree.double(at, at_risk) > np.maximum(hit[at], stand[at])
    hits = (hit > stand) & ~doubles
    hits[0] = True
    return Choices(hits, doubles)


def _reached(hands: Hands, choices: list[Choices], ups: slice) -> tuple[Flags, Flags]:
    """Mark the hands that these choices can reach against these up cards, and those that draw."""
    hits, doubles = np.logical_or.reduce(np.array(choices)[..., ups], axis=(0, 3, 4))
    is_reached = np.arange(hands.size + 1) == 0
    is_reached[hands.after[:, doubles]] = True
    for level in hands.levels:
        is_reached[hands.after[:, level][:, is_reached[level] & hits[level]]] = True
    draws = np.zeros(hands.size, bool)
    draws[hands.drawing] = is_reached[hands.drawing] & (hits | doubles)
    return is_reached[:-1], draws


def _following(tree: Tree, choices: Choices, at_risk: int) -> Floats:
    values = tree.stand(at_risk)
    if len(at := np.flatnonzero(choices.doubles.any(axis=(1, 2)))):
        values[at] = np.where(choices.doubles[at], tree.double(at, at_risk), values[at])
    for level in reversed(tree.hands.levels):
        np.copyto(values[level], tree.draw(values, level, at_risk), where=choices.hits[level])
    return values


@lru_cache(maxsize=256)
def _resplitting(pairs: float, unseen: float, limit: int) -> Floats:
    """Weigh the `Split.worths` of the first hand and of a new one, if every pair is resplit.

    `a` counts the further cards of the pair's value that are out of the shoe, and `b` the cards
    that are known only not to have paired.
    """
    shape = 2, MOST_PAIR_CARDS + 1
    whole, paired = np.eye(shape[0] * shape[1]).reshape(*shape, *shape)
    first_hand, new_hand = np.eye(2)[:, :, None, None]
    nothing = np.zeros((2, *shape))

    def pairing(a: int, b: int) -> float:
        return (pairs - a) / (unseen - a - b) if a + 1 <= pairs else 0.0

    @cache
    def worth(unpaired_only: bool, a: int, b: int) -> Floats:
        weights: Floats = whole[a] - unpaired_only * pairing(a, 0) * paired[a]
        if b:
            chance = pairing(a, b - 1)
            had_it_paired = chance and chance * worth(unpaired_only, a + 1, b - 1)
            weights = (worth(unpaired_only, a, b - 1) - had_it_paired) / (1 - chance)
        return weights

    def waiting(hands: int, a: int, b: int) -> Floats:
        """Weigh this many hands that are still waiting for a second card."""
        if hands == 0:
            return nothing
        next_hand = new_hand if b else first_hand
        if a + 2 == limit:
            all_that_wait: Floats = next_hand + (hands - 1) * new_hand
            return all_that_wait * worth(False, a, b)
        chance = pairing(a, b)
        weights = chance * waiting(hands + 1, a + 1, b) if chance else nothing
        if chance < 1:
            played = next_hand * worth(True, a, b)
            weights = weights + played + (1 - chance) * waiting(hands - 1, a, b + 1)
        return weights

    return waiting(2, 0, 0)
