"""This solves blackjack by plain recursion, sharing no code or method with the engine.

The peek is handled by Bayes' rule at every draw, and a split by playing out all of its hands.
"""

from functools import cache


def total(cards):
    hard = sum(cards)
    return (hard + 10, True) if 1 in cards and hard <= 11 else (hard, False)


def minus(shoe, value):
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])


def plus(cards, value):
    return tuple(sorted((*cards, value)))


class PlainSolver:
    def __init__(self, up, rules):
        self.up, self.rules = up, rules
        self.blackjack_card = {1: 10, 10: 1}.get(up)
        self.barred = self.blackjack_card if rules.peeks else None
        for name in ("dealer", "dealer_from", "hit", "split_hand", "all_hands"):
            setattr(self, name, cache(getattr(self, name)))

    def hole_cards(self, shoe):
        counts = {v: n for v, n in enumerate(shoe, 1) if n and v != self.barred}
        return {value: n / sum(counts.values()) for value, n in counts.items()}

    def draws(self, shoe):
        hole = self.hole_cards(shoe)
        chances = {v: (n - hole.get(v, 0)) / (sum(shoe) - 1) for v, n in enumerate(shoe, 1)}
        return [(value, chance) for value, chance in chances.items() if chance > 1e-15]

    def dealer(self, shoe):
        """Give the chance of each final total, where 0 is a bust and 22 a blackjack."""
        ends = [0.0] * 23
        for hole, chance in self.hole_cards(shoe).items():
            if hole == self.blackjack_card:
                ends[22] += chance
                continue
            for end, then in self.dealer_from(plus((self.up,), hole), minus(shoe, hole)).items():
                ends[end] += chance * then
        return ends

    def dealer_from(self, cards, shoe):
        points, is_soft = total(cards)
        if points > 17 or (points == 17 and not (is_soft and self.rules.hits_soft_17)):
            return {points if points <= 21 else 0: 1.0}
        ends = {}
        for value, copies in enumerate(shoe, 1):
            if copies:
                for end, then in self.dealer_from(plus(cards, value), minus(shoe, value)).items():
                    ends[end] = ends.get(end, 0) + then * copies / sum(shoe)
        return ends

    def standing_on(self, points, shoe):
        if points > 21:
            return -1
        ends = self.dealer(shoe)
        return sum(ends[:points]) - sum(ends[points + 1 :])

    def stand(self, cards, shoe):
        return self.standing_on(total(cards)[0], shoe)

    def best(self, cards, shoe):
        stand = self.stand(cards, shoe)
        return stand if total(cards)[0] >= 21 else max(stand, self.hit(cards, shoe))

    def hit(self, cards, shoe):
        return sum(p * self.best(plus(cards, v), minus(shoe, v)) for v, p in self.draws(shoe))

    def double(self, cards, shoe):
        return 2 * sum(p * self.stand(plus(cards, v), minus(shoe, v)) for v, p in self.draws(shoe))

    def surrender(self, cards, shoe):
        return -0.5 - 0.5 * self.dealer(shoe)[22]

    def split_hand(self, pair, drawn, shoe):
        """Give the value and best move of one split hand, knowing only its own cards."""
        cards = plus(drawn, pair)
        for value in drawn:
            shoe = minus(shoe, value)
        options = [(self.stand(cards, shoe), "stand")]
        if pair != 1 and total(cards)[0] < 21:
            options.append((self.hit(cards, shoe), "hit"))
            may_double = len(drawn) == 1 and self.rules.double_after_split
            if may_double and self.rules.doubles_on(*total(cards)):
                options.append((self.double(cards, shoe), "double"))
        return max(options, key=lambda option: option[0])

    def split_once(self, pair, shoe):
        return 2 * sum(p * self.split_hand(pair, (v,), shoe)[0] for v, p in self.draws(shoe))

    def split(self, cards, shoe):
        pair = cards[0]
        resplits = self.rules.split_hands - 2 if pair != 1 or self.rules.resplit_aces else 0
        return max(self.all_hands(pair, shoe, shoe, (), 2, n, ()) for n in {0, resplits})

    def all_hands(self, pair, first_shoe, shoe, drawn, waiting, resplits, done):
        """Play every hand in turn, from one shoe, against one dealer."""
        if not waiting:
            return sum(stake * self.standing_on(points, shoe) for points, stake in done)

        def onward(shoe, drawn, waiting=waiting, resplits=resplits, done=done):
            return self.all_hands(pair, first_shoe, shoe, drawn, waiting, resplits, done)

        def finished(shoe, drawn, stake):
            hand = (min(max(total((pair, *drawn))[0], 16), 22), stake)
            return onward(shoe, (), waiting - 1, done=plus(done, hand))

        if drawn == (pair,) and resplits:
            return onward(shoe, (), waiting + 1, resplits - 1)
        move = self.split_hand(pair, drawn, first_shoe)[1] if drawn else "hit"
        if move == "stand":
            return finished(shoe, drawn, 1)
        after = [(p, minus(shoe, v), plus(drawn, v)) for v, p in self.draws(shoe)]
        if move == "double":
            return sum(p * finished(left, cards, 2) for p, left, cards in after)
        return sum(p * onward(left, cards) for p, left, cards in after)
