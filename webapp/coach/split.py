"""This module values a split, with resplits. Values are scaled as in `tree`."""

from functools import cache

import numpy as np

from webapp.coach.dealer import Floats, Ints
from webapp.coach.draws import VALUES
from webapp.coach.spot import Counts
from webapp.coach.tree import Flags, Hands, Payoffs, best_play, payoffs, payoffs_at
from webapp.model.games.blackjack.rules import Rules


def split_value(
    pair: int, up: int, unseen: Counts, rules: Rules, limit: int, may_double: bool
) -> float:
    """Value a split as the better of splitting once, and resplitting whenever `limit` allows."""
    hands = Hands((pair,), most_points=10 if pair == 1 else 21)
    if pair == 1:  # split aces take one card and stand
        hits, doubles = np.arange(hands.size) == 0, np.zeros(hands.size, bool)
        limit = limit if rules.resplit_aces else 2
    else:
        hits, doubles = _best_choices(hands, payoffs(hands, unseen, up, rules), rules, may_double)
    # The same choices are valued again with each number of further pair cards out of the shoe.
    taken = np.arange(min(2 * (limit - 2), int(unseen[pair - 1])) + 1)
    shoes = np.array(unseen, float)[:, None] - np.outer(pair == VALUES, taken)
    values = _following(hands, hits, doubles, shoes, up, rules)
    whole, paired = values[0].tolist(), values[hands.after[pair - 1, 0]].tolist()
    resplit = _always_resplitting(whole, paired, unseen[pair - 1], sum(unseen), limit)
    return float(max(2 * whole[0], resplit))


def _best_choices(
    hands: Hands, paid: Payoffs, rules: Rules, may_double: bool
) -> tuple[Flags, Flags]:
    """Mark the nodes at which to hit, and those at which to double."""
    hit, best = best_play(hands, paid)
    doubles = np.zeros(hands.size, bool)
    if may_double:
        two_cards = hands.after[:, 0]
        totals = zip(hands.totals[two_cards], hands.is_soft[two_cards], strict=True)
        allowed = [total < 21 and rules.doubles_on(total, is_soft) for total, is_soft in totals]
        better = 2 * paid.drawing(paid.stand, hands, two_cards) > best[two_cards]
        doubles[two_cards] = better & allowed
    hits = (hit > paid.stand[:-1]) & ~doubles
    hits[0] = True
    return hits, doubles


def _following(
    hands: Hands, hits: Flags, doubles: Flags, shoes: Floats, up: int, rules: Rules
) -> Floats:
    """Value these choices (node by shoe). Only the nodes that they can reach are valued."""
    reached = np.arange(hands.size + 1) == 0
    hitting = []
    for level in hands.levels:
        hitting.append(np.flatnonzero(reached[level] & hits[level]) + level.start)
        reached[hands.after[:, hitting[-1]]] = True
    reached[hands.after[:, doubles]] = True
    nodes, count = np.flatnonzero(reached[:-1]), shoes.shape[1]
    left = (shoes[:, None, :] - hands.cards[:, nodes, None]).reshape(10, -1)
    busts = (hands.after[:, nodes] == hands.size).repeat(count, axis=1)
    odds, stand, bust = payoffs_at(left, hands.totals[nodes].repeat(count), busts, up, rules)
    odds, bust = odds.reshape(10, -1, count), bust.reshape(-1, count)
    values = np.zeros((hands.size + 1, count))
    values[nodes] = stand.reshape(-1, count)

    def drawing(at: Ints) -> Floats:
        rows = np.searchsorted(nodes, at)
        drawn: Floats = (odds[:, rows] * values[hands.after[:, at]]).sum(axis=0) + bust[rows]
        return drawn

    doubling = np.flatnonzero(doubles)
    values[doubling] = 2 * drawing(doubling)
    for at in reversed(hitting):
        if len(at):
            values[at] = drawing(at)
    return values


def _always_resplitting(
    whole: list[float], paired: list[float], pairs: float, cards: float, limit: int
) -> float:
    """Value a split that is resplit whenever it can be.

    With `a` more cards of the pair's value out of the shoe, `whole[a]` is one hand's worth, and
    `paired[a]` is its worth when its second card pairs. `b` counts the cards that are known only
    not to have paired.
    """

    def pairing(a: int, b: int) -> float:
        return (pairs - a) / (cards - a - b) if a + 1 <= pairs else 0.0

    @cache
    def worth(unpaired_only: bool, a: int, b: int) -> float:
        if b == 0:
            return whole[a] - (pairing(a, 0) * paired[a] if unpaired_only else 0.0)
        chance = pairing(a, b - 1)
        had_it_paired = chance and chance * worth(unpaired_only, a + 1, b - 1)
        return (worth(unpaired_only, a, b - 1) - had_it_paired) / (1 - chance)

    def waiting(hands: int, a: int, b: int) -> float:
        """Value this many hands that are still waiting for a second card."""
        if hands == 0:
            return 0.0
        if a + 2 == limit:
            return hands * worth(False, a, b)
        chance = pairing(a, b)
        resplit = chance and chance * waiting(hands + 1, a + 1, b)
        if chance == 1:
            return resplit
        return resplit + worth(True, a, b) + (1 - chance) * waiting(hands - 1, a, b + 1)

    return waiting(2, 0, 0)
