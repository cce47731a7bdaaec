"""The counts: their arithmetic, their correlations and their indices."""

from random import Random

import pytest

from webapp.coach.counting.correlations import correlations, effects_of_removal
from webapp.coach.counting.count import Count
from webapp.coach.counting.index_table import index_table
from webapp.coach.counting.indices import insurance
from webapp.coach.counting.ramp import ramp_counts, usual_ramp
from webapp.coach.counting.systems import HI_LO, SYSTEMS, own_system, stored_system, unmarked
from webapp.model.errors import Refusal
from webapp.model.games.blackjack.rules import Rules
from webapp.model.shoe import Shoe

KO = SYSTEMS["ko"]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_running_count_is_the_start_plus_the_tags_seen(system):
    shoe, start = Shoe("seed", 6), -20 if system == KO else 0
    for seen in (0, 1, 100, 311):
        running = start + sum(system.tags[card.pips - 1] for card in shoe.deal(0, seen))
        count = Count(system, shoe.values_left(seen))
        assert count.running == running
        assert count.working == (running if system == KO else running * 52 / (312 - seen))


def test_effects_of_removal_are_the_published_ones():
    """Griffin's are for one deck, in per cent. His play is fixed, and ours adapts to the card."""
    published = (-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0.0, -0.18, -0.51)
    found = effects_of_removal(Rules.parse("decks=1&das=no&surrender=none"))
    assert [100 * effect for effect in found] == pytest.approx(published, abs=0.06)


@pytest.mark.parametrize(
    ("name", "published"),
    [("hi-lo", (0.97, 0.76)), ("ko", (0.98, 0.78)), ("hi-opt-1", (0.88, 0.85)),
     ("hi-opt-2", (0.91, 0.91)), ("omega-2", (0.92, 0.85)), ("zen", (0.96, 0.85)),
     ("halves", (0.99, 0.72))],
)  # fmt: skip
def test_correlations_are_the_published_ones(name, published):
    found = correlations(SYSTEMS[name], Rules.parse("decks=1&das=no&surrender=none"))
    assert found == pytest.approx(published, abs=0.015)


def test_the_betting_correlation_follows_the_rules():
    """At 6 to 5 an ace is worth less, which suits a count that leaves it out."""
    usual, six_to_five = Rules(), Rules.parse("blackjack_pays=6:5")
    without_aces = SYSTEMS["hi-opt-2"]
    assert correlations(without_aces, six_to_five)[0] > correlations(without_aces, usual)[0] + 0.02


def test_doubling_every_tag_doubles_every_index():
    rules, doubled = Rules(), own_system([2 * tag for tag in HI_LO.tags])
    twice = {line.play[:4]: line.play.exact for line in index_table(rules, doubled)}
    for play, *_ in index_table(rules, HI_LO)[:20]:
        assert twice[play[:4]] == pytest.approx(2 * play.exact, abs=0.2)


def test_ko_goes_by_its_running_count():
    """Its authors insure from +3 with any decks, and stand on 16 against a ten at the key count."""
    assert all(1 <= insurance(decks, KO).from_count <= 3 for decks in (1, 2, 6, 8))
    plays = {line.play[:3]: line.play for line in index_table(Rules(), KO)}
    assert -8 <= plays["hard-16", 10, "stand"].from_count <= -4


@pytest.mark.parametrize(
    ("tags", "cause"),
    [([1] * 9, "These are 9"), ([0] * 10, "do not rise"),
     ([-tag for tag in HI_LO.tags], "do not rise"),
     ([-1, 1, 1, 1, 5, 1, 0, 0, 0, -2], "from −4 to"), ([-1, 1, 1, 1, 1, 1, 1, 1, 1, -1], "to 12"),
     ([-1, 1, 1, 1, 1.25, 1, 0, 0, 0, -1], "or a half"), ([float("nan")] * 10, "or a half")],
)  # fmt: skip
def test_tags_that_are_no_count_are_refused(tags, cause):
    with pytest.raises(Refusal, match=cause):
        own_system(tags)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(12))
def test_any_tags_that_are_accepted_can_be_stored_bet_and_played(seed):
    chance, system = Random(seed), None
    while system is None:
        try:
            system = own_system(
                [chance.randint(-8, 8) / 2 * (chance.random() < 0.7) for _ in range(10)]
            )
        except Refusal:
            continue
    rules = Rules.parse(f"decks={chance.choice('1268')}")
    assert stored_system(system.key) == system and unmarked(system.marked("pairs")) == (
        "pairs",
        system,
    )
    assert set(usual_ramp(system, rules.decks).counts) <= set(ramp_counts(system))
    plays = [line.play for line in index_table(rules, system)]
    assert plays and all(play.counted_by == system and play.slope >= 0 for play in plays)
