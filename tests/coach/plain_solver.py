"""This solves blackjack by plain recursion, sharing no code or method with the engine.

The peek is handled by Bayes' rule at every draw, and a split by playing out all of its hands. A
hand's `stakes` are what it can win, and what it can lose.
"""

from functools import cache

PAID, FREE = (1, 1), (1, 0)
BUST, TWENTY_TWO, BLACKJACK = 0, 22, 23  # the dealer's ends, beside 17 to 21
BUSTED, CHARLIE = -1, 22.5  # the player's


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
        ends = [0.0] * (BLACKJACK + 1)
        for hole, chance in self.hole_cards(shoe).items():
            if hole == self.blackjack_card:
                ends[BLACKJACK] += chance
                continue
            for end, then in self.dealer_from(plus((self.up,), hole), minus(shoe, hole)).items():
                ends[end] += chance * then
        return ends

    def dealer_from(self, cards, shoe):
        points, is_soft = total(cards)
        if points > 17 or (points == 17 and not (is_soft and self.rules.hits_soft_17)):
            return {points if points <= 21 + self.rules.pushes_on_22 else BUST: 1.0}
        ends = {}
        for value, copies in enumerate(shoe, 1):
            if copies:
                for end, then in self.dealer_from(plus(cards, value), minus(shoe, value)).items():
                    ends[end] = ends.get(end, 0) + then * copies / sum(shoe)
        return ends

    def score(self, cards):
        points = total(cards)[0]
        if points > 21:
            return BUSTED
        return CHARLIE if len(cards) >= (self.rules.charlie or 99) else max(points, 16)

    def settled(self, score, shoe, stakes):
        """Value a finished hand. With original bets only, `values` takes the first bet."""
        (wins, loses), worth = stakes, 0.0
        if score == BUSTED and (self.rules.peeks or self.rules.blackjack_takes_all):
            return -loses
        for end, chance in enumerate(self.dealer(shoe)):
            if end == BLACKJACK:
                worth -= chance * loses * self.rules.blackjack_takes_all
            elif score == CHARLIE or (score > end and end != TWENTY_TWO):
                worth += chance * wins
            elif score == BUSTED or (score < end and end != TWENTY_TWO):
                worth -= chance * loses
        return worth

    def is_finished(self, cards):
        return self.score(cards) in (BUSTED, 21, CHARLIE)

    def stand(self, cards, shoe, stakes):
        return self.settled(self.score(cards), shoe, stakes)

    def best(self, cards, shoe, stakes):
        stand = self.stand(cards, shoe, stakes)
        return stand if self.is_finished(cards) else max(stand, self.hit(cards, shoe, stakes))

    def hit(self, cards, shoe, stakes):
        draws = self.draws(shoe)
        return sum(p * self.best(plus(cards, v), minus(shoe, v), stakes) for v, p in draws)

    def doubled(self, cards, stakes):
        is_free = self.rules.free_bets and total(cards) in ((9, False), (10, False), (11, False))
        return stakes[0] + 1, stakes[1] + (not is_free)

    def double(self, cards, shoe, stakes):
        stakes, draws = self.doubled(cards, stakes), self.draws(shoe)
        return sum(p * self.stand(plus(cards, v), minus(shoe, v), stakes) for v, p in draws)

    def values(self, moves, cards, shoe, stakes=PAID):
        """Value these moves, for a first hand or else a free one."""
        blackjack = self.dealer(shoe)[BLACKJACK]
        first_bet = blackjack * stakes[1] * (not self.rules.blackjack_takes_all)
        surrender = -0.5 if "early" in self.rules.surrender else -0.5 - 0.5 * blackjack
        return {
            move: surrender
            if move == "surrender"
            else getattr(self, move)(cards, shoe, stakes) - first_bet
            for move in moves
        }

    def split_hand(self, pair, drawn, shoe, stakes):
        """Give the value and best move of one split hand, knowing only its own cards."""
        cards = plus(drawn, pair)
        for value in drawn:
            shoe = minus(shoe, value)
        options = [(self.stand(cards, shoe, stakes), "stand")]
        if (pair != 1 or self.rules.hits_split_aces) and not self.is_finished(cards):
            options.append((self.hit(cards, shoe, stakes), "hit"))
            may_double = len(drawn) == 1 and self.rules.double_after_split
            if may_double and self.rules.doubles_on(*total(cards)):
                options.append((self.double(cards, shoe, stakes), "double"))
        return max(options, key=lambda option: option[0])

    def split(self, cards, shoe, stakes):
        pair, in_play = cards[0], 2 + (stakes == FREE)
        resplits = self.rules.split_hands - in_play if pair != 1 or self.rules.resplit_aces else 0
        waiting = (stakes, self.new_stakes(pair))
        return max(self.all_hands(pair, shoe, shoe, (), waiting, n, ()) for n in {0, resplits})

    def new_stakes(self, pair):
        return FREE if self.rules.free_bets and pair != 10 else PAID

    def all_hands(self, pair, first_shoe, shoe, drawn, waiting, resplits, done):
        """Play every hand in turn, from one shoe, against one dealer."""
        if not waiting:
            return sum(self.settled(score, shoe, stakes) for score, stakes in done)

        def onward(shoe, drawn, waiting=waiting, resplits=resplits, done=done):
            return self.all_hands(pair, first_shoe, shoe, drawn, waiting, resplits, done)

        def finished(shoe, drawn, stakes):
            hand = (self.score((pair, *drawn)), stakes)
            return onward(shoe, (), waiting[1:], done=plus(done, hand))

        if drawn == (pair,) and resplits:
            return onward(shoe, (), (*waiting, self.new_stakes(pair)), resplits - 1)
        move = self.split_hand(pair, drawn, first_shoe, waiting[0])[1] if drawn else "hit"
        if move == "stand":
            return finished(shoe, drawn, waiting[0])
        after = [(p, minus(shoe, v), plus(drawn, v)) for v, p in self.draws(shoe)]
        if move == "double":
            stakes = self.doubled((pair, *drawn), waiting[0])
            return sum(p * finished(left, cards, stakes) for p, left, cards in after)
        return sum(p * onward(left, cards) for p, left, cards in after)
