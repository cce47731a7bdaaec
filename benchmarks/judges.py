"""Measure `best_hand` beside treys, and Camel Cards at its limit."""

import time
from random import Random
from statistics import median

import treys

from webapp.model import poker_hands
from webapp.model.cards import DECK
from webapp.model.ranking import camel_cards
from webapp.model.reading import camel_text


def seconds(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def poker(size, count, generator):
    evaluator, best_hand = treys.Evaluator(), poker_hands.best_hand
    hands = [generator.sample(DECK, size) for _ in range(count)]
    theirs = [[treys.Card.new(c.code[0] + c.code[1].lower()) for c in hand] for hand in hands]
    ranking, with_cards = [], []
    for _ in range(7):
        our_time, ours = seconds(lambda: [best_hand(hand).strength for hand in hands])
        their_time, ranks = seconds(lambda: [evaluator.evaluate(hand, []) for hand in theirs])
        ranking.append(their_time / our_time)
        with_cards.append(their_time / seconds(lambda: [best_hand(h).cards[0] for h in hands])[0])
    order = [rank for _, rank in sorted(set(zip(ours, ranks, strict=True)))]
    assert order == sorted(set(ranks), reverse=True), "the two disagree"
    print(
        f"best_hand of {size}: {median(ranking):.2f}x treys' rate; {ranking[0]:.2f}x on the first "
        f"{count:,}; {median(with_cards):.2f}x with the five cards picked out, which treys does not"
    )


def main():
    generator = Random(1)
    poker(5, 200_000, generator)
    poker(7, 50_000, generator)
    bids = camel_cards.random_bids(generator, camel_text.MOST_HANDS)
    text = "\n".join(f"{hand} {amount}" for hand, amount in bids)
    reading, read = seconds(lambda: camel_text.read_list(text).bids)
    ranking, _ = seconds(lambda: [camel_cards.rank_hands(read, jokers) for jokers in (False, True)])
    print(f"camel: 20,000 hands read and ranked both ways in {1000 * (reading + ranking):.0f} ms")


if __name__ == "__main__":
    main()
