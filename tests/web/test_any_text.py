"""Whatever is typed anywhere is answered or refused, and a refusal changes nothing."""

from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.guest import Guest
from tests.visitor import Visitor
from webapp.model.games import GAMES, blackjack
from webapp.store import players, tables

AWKWARD = ["", "0", "-1", "1", "9" * 30, "²", "٣", "\0", "%s{}", "../..", "'", "AS", "America"]
any_text = st.text(st.characters(codec="utf-8"), max_size=30) | st.sampled_from(AWKWARD)
MOVES = "deal hit claim draw join rename unseat rebuy shuffle leave more hint hands"
ROOM_MOVES = [*MOVES.split(), "sit", "bet", "remove", "skip", "start", "rematch", "resign", "close"]
FIELDS = [
    *blackjack.INFO.rules.OPTIONS,
    *("ace", "after", "before", "bet-1", "bet-2", "cards", "coach", "csrf_token", "cut", "deck"),
    *("discard", "from", "game", "hand", "hands", "mistake", "move", "name", "note", "number"),
    *("pick", "player", "player-1", "player-2", "player-9", "preset", "result", "seat", "seen"),
    *("step", "to", "tz", "up"),
    *("afresh-1", "entered", "name-1", "new-name", "practice", "rename-1", "sit", "sound"),
    *("frame", "page", "replaceable", "answered", "day", "standard", "who", "rounds", "clock"),
    *("penetration", "computers", "running", "ramp", "speed"),
    *("system", "tags", "ramp_from", "others", "two_hands_from", "beside", "spread", "hands-1"),
]
any_fields = st.dictionaries(st.sampled_from(FIELDS), any_text, min_size=1, max_size=3)
any_hand = st.sampled_from(
    ["", "8", "8 8", "8 3", "8 T 9", "A K", "A 5", "A A", "21", "soft 21", "4"]
)
DUEL_POSITIONS = {
    **dict.fromkeys(("first", "second", "first_split", "second_split"), any_hand),
    "rounds": st.integers(1, 10),
    "lead": st.integers(-1000, 1000).map(lambda fives: 5 * fives),
    "turn": st.sampled_from(["first", "second"]),
    "first_ended": st.sampled_from(["double", "surrender"]),
    "insured": st.sampled_from(["first", "second", "both"]),
    "asked": st.just("insurance"),
}


def stored_state(visitor):
    with visitor.store.reading() as db:
        who = visitor.id
        return sorted(map(tuple, tables.of_visitor(db, who))), list(players.of_visitor(db, who))


@settings(max_examples=120)
@given(st.sampled_from(list(GAMES)), st.booleans(), st.sampled_from(MOVES.split()), any_fields)
def test_any_text_in_any_field_at_a_table(either_app, game, dealt, move, fields):
    visitor = Visitor(either_app)
    visitor.open(f"/{game}")
    page = visitor.play("deal") if dealt else visitor.page
    signed = {"csrf_token": page.one("[name=csrf_token]")["value"], "step": page.step}
    for path in (f"/{game}", f"/{game}/setup"):
        before = stored_state(visitor)
        answer = visitor.post(path, signed | {"move": move, "player-1": "Ann"} | fields)
        assert answer.status in (200, 422)
        if answer.status == 422:
            assert answer.alert
            assert stored_state(visitor) == before


@pytest.fixture(scope="module")
def regular(either_app):
    visitor = Visitor(either_app)
    token = visitor.open("/blackjack").one("[name=csrf_token]")["value"]
    visitor.play_rounds(2)
    return visitor, token, visitor.rounds()[0]


@pytest.mark.sampled(every=12)
@pytest.mark.parametrize("field", FIELDS)
@settings(max_examples=3)
@given(text=any_text)
def test_any_text_in_any_parameter(regular, field, text):
    visitor, token, round_id = regular
    sound = {"hand": "T 6", "up": "T", "from": "2020-01-01", "csrf_token": token}
    pages = ("history", "history.csv", "history.json", f"history/{round_id}", "stats", "fairness")
    for value in (text, AWKWARD[len(text) % len(AWKWARD)], "\0"):
        fields = sound | {field: value}
        for path in (*pages, "calculator", "strategy", "poker/judge", "blackjack", "poker/setup"):
            response = visitor.client.get(f"/{path}", query_string=fields)
            assert (response.status_code in (200, 422), bool(response.data)) == (True, True)
        for path in ("preferences", "mistakes", "stats", "fairness", "camel-cards", "poker/judge"):
            assert visitor.client.post(f"/{path}", data=fields).status_code in (200, 303, 422)


@settings(max_examples=60)
@given(
    st.sampled_from(
        ["train", "train/test", "daily", "puzzles", "puzzles/sprint", "learn/basics", "count/pairs"]
    ),
    any_fields,
    any_fields,
)
def test_any_text_in_training(either_app, path, query, fields):
    visitor = Visitor(either_app)
    page = visitor.open(f"/{path}")
    page = visitor.play("start") if "start" in page.moves else page
    action, sound = page.form("button[name=move]:not([disabled])")
    for form in (sound | fields, sound):
        answer = visitor.post(f"{action.partition('?')[0]}?{urlencode(query)}", form)
        assert answer.status == 200 or (answer.status == 422 and answer.alert)


@pytest.mark.slow
@settings(max_examples=100)
@given(st.sampled_from(list(GAMES)), st.integers(0, 2), st.sampled_from(ROOM_MOVES), any_fields)
def test_any_text_at_a_table_with_friends(either_app, game, stage, move, fields):
    host = Guest(either_app).host("Ann", game=game)
    guest = host.invite("Bo")
    for begin in ("start", "bet" if game == "blackjack" else "deal")[:stage]:
        host.do(begin)
    for device in (guest, host):
        page = device.look()
        signed = {
            name: page.values("value", f"[name={name}]")[:1] for name in ("csrf_token", "step")
        }
        for path in (host.address, "/friends"):
            answer = device.post(path, signed | {"move": move} | fields)
            assert answer.status == 200 or (answer.status in (410, 422) and answer.alert)


@settings(max_examples=300)
@given(
    st.fixed_dictionaries({}, optional=DUEL_POSITIONS),
    st.sampled_from([*DUEL_POSITIONS, ""]),
    any_text,
)
def test_any_position_of_a_duel(app, fields, name, text):
    sound = {"first_bet": "50", "second_bet": "80", "first": "8 8", "second": "8 8", "up": "A"}
    page = Visitor(app).open("/duel/study", **sound | fields | {name or "played": text})
    assert page.has("[data-chance]") or (page.status == 422 and page.alert)


@pytest.mark.parametrize("zone", ["a/" * 400, "a." * 400, "x" * 5000, "America", "../etc/passwd"])
def test_a_time_zone_of_any_length_is_refused(visitor, zone):
    assert "not a time zone" in visitor.open("/history", to="2026-01-01", tz=zone).alert
