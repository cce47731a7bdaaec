"""Five-card ranking beside treys, and Camel Cards at its limit."""

import time
from random import Random
from statistics import median

import treys

from webapp.model import camel_cards, poker_hands
from webapp.model.cards import DECK


def seconds(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def main():
    generator, evaluator = Random(1), treys.Evaluator()
    hands = [generator.sample(DECK, 5) for _ in range(200_000)]
    theirs = [[treys.Card.new(c.code[0] + c.code[1].lower()) for c in hand] for hand in hands]
    ratios = []
    for _ in range(5):
        our_time, ours = seconds(lambda: [poker_hands.strength(hand) for hand in hands])
        their_time, ranks = seconds(lambda: [evaluator.evaluate(hand, []) for hand in theirs])
        ratios.append(their_time / our_time)
    order = [rank for _, rank in sorted(set(zip(ours, ranks, strict=True)))]
    assert order == sorted(set(ranks), reverse=True), "the two disagree"
    print(f"poker: {median(ratios):.1f}x treys' rate ({ratios[0]:.1f}x while its table fills)")

    bids = camel_cards.random_bids(generator, camel_cards.MOST_HANDS)
    text = "\n".join(f"{hand} {amount}" for hand, amount in bids)
    reading, read = seconds(lambda: camel_cards.read_bids(text))
    ranking, _ = seconds(lambda: [camel_cards.rank_hands(read, jokers) for jokers in (False, True)])
    print(f"camel: 20,000 hands read and ranked both ways in {1000 * (reading + ranking):.0f} ms")


if __name__ == "__main__":
    main()
