"""To make a release's fixtures, run `python -m tests.pin_release tests/fixtures/release-X.Y`."""

import json
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.duellist import Duellist
from tests.entrant import Entrant
from tests.guest import Guest, play_round
from tests.learner import Learner
from tests.visitor import Visitor, strict_app
from webapp.coach import ENGINE_VERSION
from webapp.config import Settings
from webapp.model.games.blackjack import INFO

KEY = "a key that is for this fixture only"
REAL_TABLE = "/lab?system=ko&others=2&two_hands_from=1&decks=6"


def use_every_format(visitor):
    visitor.sit_down("Ann", "Zoë", soft17="hit")
    visitor.play_rounds(3, prefer="hit", bet_2="25")
    visitor.play("shuffle")
    unusual = {"side_bet": "poker", "free_bets": "yes", "dealer_22": "pushes", "charlie": "5"}
    visitor.sit_down("Ann", "Zoë", **unusual)
    visitor.play_rounds(12, prefer="double", side_1="2")
    visitor.sit_down("Ann", "Zoë", **{name: INFO.rules.OPTIONS[name][0] for name in unusual})
    visitor.sit_down("Ann", cards="8H 6C 8S TD KH 5C QS")
    visitor.play("deal split stand hit")
    visitor.finish()
    visitor.play("leave")
    for game in ("classic", "high-low", "ace-of-spades", "poker"):
        visitor.sit_down(*("Ann", "Zoë")[: 1 + (game == "high-low")], game=game)
        visitor.play_rounds(1)
    visitor.open("/set")
    visitor.play("deal resign")
    phone = Visitor(visitor.app)
    phone.sit_down("Ann")
    phone.play_rounds(2)
    phone.join(visitor.code())
    key = {"recovery_key": visitor.code("recovery")}
    key |= train(visitor) | play_with_a_friend(visitor) | count_cards(visitor)
    return key | solve(visitor) | duel(visitor) | challenge(visitor) | be_two_people(visitor)


def solve(learner):
    """Leave a rated puzzle open, and a sprint under way."""
    learner.open("/puzzles")
    for is_right in (True, True, False, True):
        learner.answer(is_right)
    learner.open("/puzzles/sprint")
    learner.play("start")
    learner.answer()
    return {"puzzles": puzzles_so_far(learner)}


def puzzles_so_far(visitor):
    pages = [visitor.open(path) for path in ("/puzzles", "/puzzles/sprint")]
    return [[page.cards(), page.values("data-rules")] for page in pages] + [visitor.rating]


def duel(visitor):
    """Finish one against a computer, and leave another with one bet made."""
    ann = Duellist(visitor.app, visitor.cookie)
    ann.duel(level="3").to_the_end()
    ann.duel(other="Zoë").bet(70)
    return {"duel": {"address": ann.address, "chances": list(ann.chances.values())}}


def challenge(visitor):
    """Finish one, and leave a round of another in play."""
    ann = Entrant(visitor.app, visitor.cookie)
    ann.challenge().enter("Ann").hands(10)
    results = {ann.address: ann.results}
    ann.challenge(deals="pairs").enter("Zoë").hands(2)
    page = ann.play("deal")
    in_play = {"address": page.response.request.path, "cards": page.cards()}
    return {"challenges": results | {ann.address: ann.results}, "entrant": in_play}


def be_two_people(visitor):
    """Give Zoë some training, and join a second name of hers to her."""
    both = Duellist(visitor.app, visitor.cookie)
    both.match("Ann", "Zoe B").to_the_end()
    both.ask_to_join("Zoë", "Zoe B")
    both.press("main button")
    both.open("/train")
    both.switch_to("Zoë")
    both.answer(False)
    return {"people": people_so_far(visitor)}


def people_so_far(visitor):
    both = Duellist(visitor.app, visitor.cookie)
    matches = both.open("/matches").values("data-match")
    return {
        "names": both.names,
        "won": both.rivalry("Ann", "Zoë")["matches-won"],
        "gave": {token: both.open(f"/matches/{token}").values("data-points") for token in matches},
        "ladder": re.findall(r"\d+ of \d+", both.open("/duel?player-1=Ann").text(".ladder")),
    }


def count_cards(visitor):
    count_otherwise(visitor)
    visitor.sit_down("Ann", "Zoë", computers="2", penetration="83", checks="on")
    while not visitor.play_rounds(1).one("#running"):
        pass
    visitor.play("check", running="1")
    visitor.open("/preferences")
    visitor.press("main .primary", ramp="10 20 40", standard="index")
    visitor.open("/blackjack")
    visitor.play_rounds(2)
    for slug, answers in (("countdown", 2), ("pairs", 1)):
        visitor.open(f"/count/{slug}")
        visitor.play("start", speed="steady")
        for _ in range(answers):
            visitor.press("[name=move][value='0']")
            visitor.open(f"/count/{slug}/drill")
    visitor.open("/train", deck="indices")
    visitor.play(min(visitor.page.moves))
    while visitor.open("/lab").one("[data-working]"):
        time.sleep(1)
    real_table = visitor.open(REAL_TABLE).values("data-win")
    return {"counting": counting_so_far(visitor), "real_table": real_table}


def count_otherwise(visitor):
    """Play two hands with a count of halves, and then go back to one hand and Hi-Lo."""
    visitor.open("/preferences")
    own = {"system": "own", "tags": "-1 0.5 1 1 1.5 1 1 0 -0.5 -1", "standard": "index"}
    visitor.press("main .primary", ramp="0 10 20", ramp_from="-12", **own)
    visitor.sit_down("Ann", "Zoë", hands_1="2", computers="1", checks="on")
    while not visitor.play_rounds(3).one("#running"):
        pass
    visitor.play("check", running="-2.5")
    visitor.play(min(visitor.open("/train", deck="indices").moves))
    visitor.open("/count/countdown")
    visitor.play("start")
    while visitor.open("/count/countdown/drill").has("[data-task]"):
        visitor.press("[name=move][value='0']")
    while visitor.open(REAL_TABLE).one("[data-working]"):
        time.sleep(1)
    visitor.open("/preferences")
    visitor.press("main .primary", system="hi-lo", standard="chart", ramp_from="0")
    visitor.sit_down("Ann", "Zoë", hands_1="1")


def bets_on_ramp(visitor):
    figures = visitor.open("/stats", player="Ann").text("#counting dt, #counting dd")
    return re.findall(r"ramp (\d+ of \d+)", figures)


def counting_so_far(visitor):
    """Note the cards and figures only, since wording may change."""
    return {
        "best": re.findall(r"[\d.]+ of \d+", visitor.open("/count").text(".lessons")),
        "drill": visitor.open("/count/pairs/drill").cards(),
        "index": visitor.open("/train", deck="indices").values("data-true-count"),
        "lab": visitor.open("/lab").values("data-win"),
    }


def play_with_a_friend(visitor):
    """Finish a match, and leave a round of another in play."""
    ann, rooms = Guest(visitor.app, visitor.cookie), {}
    for game, rounds in (("blackjack", 5), ("poker", 2)):
        bo = ann.host("Ann", game=game, rounds="5").invite("Bo")
        ann.do("start")
        for _ in range(rounds):
            play_round([ann, bo])
        rooms[ann.address] = (ann.do("deal") if "deal" in ann.look().moves else ann.page).cards()
    return {"rooms": rooms}


def train(learner):
    learner.sit("/daily", lambda _, number: learner.wrong if number == 4 else learner.right)
    learner.open("/learn/pairs")
    learner.play("next split hit")
    learner.under(soft17="hit").open("/train/test")
    learner.play("start hit stand")
    learner.open("/train", deck="soft")
    for is_right in (True, False, True):
        learner.answer(is_right)
    paths = ("/daily", "/learn/pairs", "/train/test", "/train?deck=soft")
    return {"training": {path: learner.open(path).cards() for path in paths}}


def leave_a_round_in_play(visitor):
    visitor.open("/blackjack")
    visitor.press("#hands-1-2")
    visitor.press("#coach-hints")
    while not (
        visitor.play("deal").one("[data-seat='1'][aria-current]") and "stand" in visitor.page.moves
    ):
        visitor.finish()
    page = visitor.page
    return {
        "cookie_name": next(iter(visitor.cookies)),
        "cookie": visitor.cookie,
        "open_form": page.form("#do-stand")[1],
        "cards": page.cards(),
        "chips": list(map(str, page.chips)),
    }


def pin(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        visitor = Learner(strict_app(Settings(f"sqlite:///{scratch}/db", KEY)))
        visit = use_every_format(visitor) | leave_a_round_in_play(visitor)
        visit["bets_on_ramp"] = bets_on_ramp(visitor)
        visit["mastery"] = {" ".join(cell): level for cell, level in visitor.mastery().items()}
        visit = {"time": int(time.time()), "secret_key": KEY, "engine": ENGINE_VERSION} | visit
        (folder / "visit.json").write_text(json.dumps(visit, indent=2) + "\n")
        (folder / "history.json").write_bytes(visitor.client.get("/history.json").data)
        visitor.store.close()
        with closing(sqlite3.connect(f"{scratch}/db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "upcard.sqlite3")])


if __name__ == "__main__":
    pin(Path(sys.argv[1]))
