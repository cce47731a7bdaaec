import pytest

from tests.couple import FIRST_WINS, Couple
from tests.jobs import finish
from webapp.history.verify import verify
from webapp.store.jobs import Kind


def plays_alone(visitor, name, rounds, bet="10"):
    visitor.sit_down(name)
    return visitor.play_rounds(rounds, bet_1=bet).chips[0]


def rounds_counted(visitor, name):
    page = visitor.open("/stats", player=name)
    return int(page.text(f"[data-player='{name}']:not([data-shared]) dd").split()[0])


def test_a_new_name_shows_everywhere_at_once(two):
    two.sit_down("Ann", "Ben")
    two.play_rounds(1)
    two.open("/poker")
    two.match().to_the_end()
    before = two.rivalry()
    assert "saved" in two.rename("Ann", "<Annie>").text(".note")
    match = f"/matches/{two.open('/matches').values('data-match')[0]}"
    pages = ("/", "/blackjack", "/poker", "/history", f"/history/{two.rounds()[-1]}", "/stats")
    for path in (*pages, "/matches", match, two.address, "/learn"):
        said = two.open(path).text()
        assert "<Annie>" in said and "Ann" not in said.replace("<Annie>", ""), path
    assert two.rivalry("<Annie>") == before
    two.do("rematch")
    two.to_the_end()
    assert two.names == ["<Annie>", "Ben"]
    verify(two.file())


@pytest.mark.parametrize(("name", "cause"), [("ben", "another player"), (" ", "Type a name")])
def test_a_name_that_cannot_be_had_is_refused_and_what_was_typed_stays(two, name, cause):
    two.sit_down("Ann", "Ben")
    page = two.play("save", **{f"name-{two.profile('Ann')}": name, "new-name": "Cy"})
    assert page.status == 422 and cause in page.alert
    assert (page.one("#new-name")["value"], two.names) == ("Cy", ["Ann", "Ben"])


def test_a_player_is_added_once_and_an_old_tab_undoes_nothing(two):
    two.open("/players")
    form = two.page.form("[value=save]", **{"new-name": "Ann"})
    two.post(*form)
    old_tab = two.post(*form).form("[value=save]", **{"new-name": "Ben"})
    two.rename("Ann", "Annie")
    two.post(*old_tab)
    assert two.names == ["Annie", "Ben"]
    assert two.open("/blackjack").text("[data-seat] .name") == "Annie"


def test_joining_says_what_happens_to_the_chips_and_keeps_everything_else(two, app):
    chips = plays_alone(two, "Ann", 3)
    two.open("/train")
    two.answer(False)
    missed = two.mastery()
    dropped = plays_alone(two, "Annie", 2, "77")
    page = two.ask_to_join("Annie", "Ann")
    assert f"Ann, with {chips:,} chips. Annie's {dropped:,} are dropped" in page.text()
    form = page.form("form:last-of-type [value=join]")
    assert two.post(*form).values("data-profile") == ["Ann"]
    assert "one player now" in two.post(*form).text(".note")  # a second tap
    finish(two, Kind.JOIN)
    assert two.open("/blackjack").chips == [chips]
    assert missed.items() <= two.mastery().items()
    two.blackjack(1)
    assert len(two.rounds(player="Ann")) == rounds_counted(two, "Ann") == 6
    assert "After 6 rounds" in two.page.text("#luck")
    elsewhere = Couple(app)
    elsewhere.bring(two.file())
    finish(elsewhere, Kind.JOIN)
    assert elsewhere.names == ["Ann"] and rounds_counted(elsewhere, "Ann") == 6
    assert elsewhere.open("/blackjack").chips == two.open("/blackjack").chips
    two.blackjack(1)
    elsewhere.bring(two.file())
    finish(elsewhere, Kind.JOIN)
    assert elsewhere.names == ["Ann"] and len(elsewhere.rounds(player="Ann")) == 7
    assert elsewhere.open("/blackjack").chips == two.open("/blackjack").chips


def test_two_who_have_met_or_are_in_a_round_are_not_joined(two, rig):
    rig(f"{FIRST_WINS} TS 9C 8D 7D")
    two.sit_down("Ann", "Ben")
    two.play_rounds(1)
    assert "same round" in two.ask_to_join("Ann", "Ben").alert
    assert "two different" in two.ask_to_join("Ann", "Ann").alert
    two.sit_down("Cy")
    two.play("deal")
    two.ask_to_join("Ann", "Cy")
    assert "Finish it first" in two.play("join").text(".note")
    assert two.names == ["Ann", "Ben", "Cy"]


def test_another_historys_player_cannot_be_touched(two):
    stranger = Couple(two.app)
    stranger.sit_down("Cy")
    theirs = stranger.profile("Cy")
    two.sit_down("Ann", "Ben")
    two.play("save", **{f"name-{theirs}": "Mine", f"name-{two.profile('Ann')}": "Ann"})
    assert "Cy" not in two.open("/players/join", one=two.profile("Ann"), other=theirs).text()
    two.ask_to_join("Ann", "Ben")
    assert "had changed" in two.play("join", joined=theirs).text(".note")
    assert (stranger.names, two.names) == (["Cy"], ["Ann", "Ben"])


@pytest.mark.parametrize("is_the_same", [True, False])
def test_linking_offers_to_join_namesakes(two, is_the_same):
    phone = Couple(two.app)
    chips, dropped = plays_alone(two, "Ann", 2), plays_alone(phone, "ann", 3, "77")
    said = phone.redeem(two.code()).text(".namesakes")
    assert f"go on with {chips:,}" in said and f"The {dropped:,} of this browser" in said
    assert "becomes ann (2)" in said
    ticked = {"same": phone.page.one("[name=same]")["value"]} if is_the_same else {}
    phone.play("confirm", **ticked)
    finish(two, Kind.JOIN)
    assert two.names == (["Ann"] if is_the_same else ["Ann", "ann (2)"])
    assert rounds_counted(two, "Ann") == len(two.rounds(player="Ann")) == 2 + 3 * is_the_same
    assert phone.open("/blackjack").chips == [chips]
    phone.play_rounds(1)
    verify(phone.file())


def test_a_name_changed_at_the_table_follows_into_an_open_match(two):
    two.sit_down("Ann", "Ben")
    two.match().open("/blackjack")
    two.play("rename", name_1="Annie")
    two.look()
    assert "Annie" in two.to_the_end().text(".standings")
    assert two.names == ["Annie", "Ben"]
