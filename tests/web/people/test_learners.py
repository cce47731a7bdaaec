import pytest

from tests.couple import Couple
from tests.learner import perfectly
from tests.store.rows import row_counts
from webapp.store.training import memories
from webapp.store.upkeep.sweep import sweep

PAGES = ("/", "/learn", "/learn/pairs", "/train", "/train/progress", "/train/test", "/daily")
PAGES += ("/count", "/count/pairs")
DAY = 24 * 3600


def both_train(two):
    two.sit_down("Ann", "Ben")
    two.open("/train")
    two.answer(False)
    two.switch_to("Ben")
    two.sit("/daily", perfectly)
    return everyones_maps(two)


def everyones_maps(two, names=("Ann", "Ben")):
    maps = {}
    for name in names:
        two.open("/train/progress")
        if two.learning != name:
            two.switch_to(name)
        maps[name] = two.mastery()
    return maps


@pytest.mark.parametrize("path", PAGES)
def test_a_page_says_whose_work_it_is_and_one_tap_switches(app, path):
    two = Couple(app)
    two.sit_down("Ann", "Ben")
    assert two.open(path).values("data-learner") == ["Ann"]
    page = two.switch_to("Ben")
    assert (page.values("data-learner"), page.response.request.path) == (["Ben"], path)
    assert two.open("/train").values("data-learner") == ["Ben"]


def test_someone_alone_sees_none_of_it(two):
    two.open("/high-low")  # which seats a second player by itself
    two.open("/poker")
    assert not any(two.open(path).has("[data-learner], [value=switch]") for path in PAGES)


def test_any_of_three_is_one_tap_away_at_the_trainer(two):
    two.sit_down("Ann", "Ben", "Cy")
    two.open("/train")
    assert two.switch_to("Cy").values("data-learner") == ["Cy"]


def test_each_has_a_daily_ten_and_a_streak(two):
    two.sit_down("Ann", "Ben")
    two.sit("/daily", perfectly)
    assert "start" in two.switch_to("Ben").moves and not two.page.has("#streak")
    two.sit("/daily", lambda *_: two.wrong)
    assert two.page.values("data-score") == ["0"]
    assert two.switch_to("Ann").values("data-score") == ["10"]


def test_a_mistake_at_the_table_goes_to_whoever_made_it(two, rig):
    rig("TH TC 9S KH 6C TD")
    two.sit_down("Ann", "Ben")
    two.play("deal stand stand")
    maps = everyones_maps(two)
    assert (maps["Ann"], maps["Ben"]) == ({}, {("hard-16", "9"): "learning"})
    two.switch_to("Ann")
    assert "my mistakes" not in two.open("/").text("#study")
    two.open(two.open("/mistakes").one("#practise")["href"])
    assert (two.learning, two.cell) == ("Ben", ("hard-16", "9"))


def test_an_answer_from_a_tab_left_open_counts_for_nobody_else(two):
    two.sit_down("Ann", "Ben")
    form = two.open("/train").form("#do-hit")
    two.switch_to("Ben")
    assert "another player's" in two.post(*form).text(".note")
    assert everyones_maps(two) == {"Ann": {}, "Ben": {}}


def test_a_switch_takes_a_name_as_it_may_be_typed_and_leads_only_to_this_site(two):
    two.sit_down("Ann", "Zoë")
    two.open("/learn")
    page = two.play("switch", player=" ZOE\u0308 ", next="//elsewhere.example")
    assert (page.response.request.url, two.learning) == ("http://localhost/", "Zoë")
    assert "No player here is called Cy" in two.play("switch", player="Cy").text(".note")
    assert two.learning == "Zoë"


def test_training_survives_linking_and_an_import_and_a_sweep(database_url, make_app, app, clock):
    two = Couple(make_app(database_url))
    maps = both_train(two)
    assert maps["Ann"] != maps["Ben"] and all(maps.values())
    phone = Couple(two.app)
    phone.sit_down("Cy")
    two.join(phone.code())
    assert everyones_maps(phone) == maps
    elsewhere = Couple(app)
    elsewhere.bring(phone.file())
    assert everyones_maps(elsewhere) == maps
    clock(40 * DAY)
    sweep(two.store)
    assert everyones_maps(two) == maps
    two.open("/history/delete")
    two.press(".danger")
    assert not any(row_counts(two.store).values())


def test_reviews_due_say_why_they_are_not_the_hands_being_learned(two, clock):
    two.open("/train")
    for __ in range(2):
        two.answer(False)
    player = two.first_player.player
    with two.store.writing(two.id) as db:
        fact, memory = memories.of_player(db, player).popitem()
        memories.save(db, player, {fact: memory._replace(streak=2)})
    clock(300 * DAY)
    page = two.open("/train/progress")
    assert "1 that you are learning, and 1 that you know" in page.text("#why-due")
    assert page.text(".figures dd").endswith("1 2")


def test_a_coach_setting_can_be_a_players_own(two, rig):
    rig("TH TC 9S 6H 6C TD")
    two.sit_down("Ann", "Ben", coach="off")
    two.play("save", **{f"coach-{two.profile('Ben')}": "hints"})
    two.open("/blackjack")
    assert not two.play("deal").has(".hint")
    page = two.play("stand")
    assert page.has(".hint") and not page.has("[data-correct]")
    assert page.text("#coach-title") == "Coach for Ben"
    assert not two.press("#coach-review").has(".hint")
    assert two.play("stand").values("data-correct") == ["no"]
    assert two.page.text("#side [aria-pressed=true]") == "Off"  # Ann's, who is next


def test_it_holds_in_a_match(two, rig):
    rig("TH TC 9S 6H 6C TD")
    two.sit_down("Ann", "Ben")
    two.play("save", **{f"coach-{two.profile('Ann')}": "off"})
    two.match().play("bet", bet_1="10", bet_2="10")
    assert not two.play("stand").has("[data-correct]")
    assert two.play("stand").values("data-correct") == ["no"]
