import copy
import json
import tracemalloc

import pytest
from click.testing import CliRunner

from tests.visitor import Visitor
from webapp.cli import main
from webapp.history import json_stream
from webapp.history.verify import verify, verify_file
from webapp.model.errors import Refusal
from webapp.model.games import GAMES


@pytest.fixture(scope="module")
def player(app):
    """Play twelve rounds over several shoes, a hand again, a live shoe and another game."""
    visitor = Visitor(app)
    visitor.sit_down("Zoë", "Bo", decks="1", coach="off")
    visitor.play_rounds(12, prefer="split", cut="mine")
    visitor.play("shuffle")
    visitor.open(f"/history/{visitor.rounds()[0]}")
    visitor.press("main .primary")
    visitor.play("leave")
    visitor.play_rounds(1)
    visitor.open("/high-low")
    visitor.play("deal")
    return visitor


@pytest.fixture
def run(tmp_path):
    def verify_file(content):
        file = tmp_path / "history.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return CliRunner().invoke(main, ["verify", str(file)])

    return verify_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_true_export_holds_however_it_was_saved(player, run, encoding):
    result = run(player.client.get("/history.json").text.replace("\n", "\r\n").encode(encoding))
    assert result.exit_code == 0
    for line in ("payout: 12.", "Not yet checkable: 1.", "other games that hold: 1."):
        assert line in result.output
    assert "gaps" not in result.output


def test_whole_numbers_may_be_saved_with_a_point(player, run):
    assert run(json.loads(json.dumps(player.export()), parse_int=float)).exit_code == 0


def test_a_filtered_export_says_that_it_has_gaps(player, run):
    result = run(player.export(player="Bo", result="lose"))
    assert (result.exit_code, "has gaps" in result.output) == (0, True)


def leaves(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*path, key))
    else:
        yield path, data


def test_changing_any_fact_of_a_round_names_that_round(player):
    true = player.export()
    for path, value in leaves(true["rounds"][3]):
        if path[-1] in ("id", "finished_at", "name", "player") or path[0] == "rules":
            continue  # labels, and rules that may not have come into this round
        changed = copy.deepcopy(true)
        holder = changed["rounds"][3]
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value + 100 if isinstance(value, int) else {"2C": "3C"}.get(value, "2C")
        with pytest.raises(Refusal, match=f"^Round {true['rounds'][3]['id']} does not hold"):
            verify(json.dumps(changed).encode())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda export: export["shoes"][-2].update(seed="0" * 64), "does not match the commitment"),
        (lambda export: export["shoes"][-2].update(cut="theirs"), "but the shoe gives"),
        (lambda export: export["shoes"][-2].update(stack=["AS"]), "has stacked cards"),
        (lambda export: export["shoes"][-2].update(dealt=1), "the rounds account for"),
        (lambda export: export["rounds"].pop(1), "missing, repeated or moved"),
        (lambda export: export["rounds"].append(export["rounds"][0]), "repeated"),
        (lambda export: export["rounds"].pop(), "were exported"),
        (lambda export: export["rounds"][0].pop("cards"), "'cards' is missing"),
        (lambda export: export.update(rounds=7), "wrong kind of value"),
        (lambda export: export.update(version=2), "Upgrade Upcard"),
        (lambda export: export.pop("format"), "not an Upcard export"),
    ],
)
def test_a_changed_export_gets_its_cause_named(player, run, change, cause):
    export = player.export()
    change(export)
    result = run(export)
    assert (result.exit_code, cause in result.output) == (1, True), result.output


def test_cut_off_and_foreign_files(player, run):
    whole = player.client.get("/history.json").data
    for content, cause in (
        (whole[: len(whole) // 2], "cut off"),
        (whole[: whole.index("ë".encode()) + 1], "cut off"),
        (whole[:-2], "cut off"),
        (whole.replace(b'"rounds": [', b'"rounds": [,'), "no longer valid JSON"),
        (whole.rstrip()[:-1] + b",}", "no longer valid JSON"),
        (player.client.get("/history.csv").data, "CSV"),
        (b"", "empty"),
        (b"<html>", "not JSON"),
        (b"PK\x03\x04\0\0", "not an Upcard export"),
        *((whole.decode().encode(name), "save it as UTF-8") for name in ("utf-16", "utf-16-le")),
        (whole.decode().replace("Zoë", "Иван").encode("cp1251"), "save it as UTF-8"),
    ):
        result = run(content)
        assert (result.exit_code, cause in result.output) == (1, True), result.output


def test_any_layout_of_the_json_holds_wherever_its_chunks_end(player, monkeypatch):
    export = player.export()
    export["rounds"].reverse()
    pretty = json.dumps(export, indent=2, sort_keys=True).encode()
    for size in (1, 7, 1000):
        monkeypatch.setattr(json_stream, "CHUNK", size)
        assert verify(pretty).checked == 12


def test_a_file_cut_anywhere_is_said_to_be_cut(player):
    whole = player.client.get("/history.json").data.rstrip()
    for end in (*range(30, 900), *range(len(whole) - 400, len(whole))):
        with pytest.raises(Refusal, match="cut off"):
            verify(whole[:end])


@pytest.mark.slow
def test_its_memory_does_not_grow_with_the_file(player, tmp_path):
    def peak(copies):
        export = player.export()
        export["rounds"] += export["rounds"][-1:] * copies
        export["counts"]["rounds"] += copies
        (tmp_path / "history.json").write_text(json.dumps(export))
        tracemalloc.start()
        with (tmp_path / "history.json").open("rb") as file:
            assert verify_file(file).other_games_checked == 1 + copies
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(8000) < 1.5 * peak(2000)


@pytest.mark.parametrize("game", [game for game in GAMES if game != "blackjack"])
def test_the_other_games_are_dealt_and_played_again(either_app, game):
    visitor = Visitor(either_app)
    visitor.sit_down(*["Ann", "Bo"][: GAMES[game].INFO.seats[0]], game=game)
    for moves in ({"classic": "deal hit", "set": "deal resign"}.get(game, "deal"),) * 2:
        visitor.play(moves)
        visitor.finish()
    if GAMES[game].INFO.set_up.practice:
        visitor.open(f"/history/{visitor.rounds()[0]}")
        visitor.press("main .primary")
        visitor.play("deal") if "deal" in visitor.page.moves else visitor.finish()
    true = visitor.export()
    assert verify(json.dumps(true).encode()).other_games_checked == len(true["rounds"]) > 1
    for change in (
        lambda export: export["decks"][0].update(seed="0" * 64),
        lambda export: export["decks"][0].update(stack=["AS"]),
        lambda export: export["rounds"][0]["cards"].pop(),
        lambda export: export["rounds"][0]["seats"][0].update(result="blackjack"),
    ):
        changed = copy.deepcopy(true)
        change(changed)
        with pytest.raises(Refusal, match=f"^Round {true['rounds'][0]['id']} does not hold"):
            verify(json.dumps(changed).encode())


def test_no_seed_of_a_round_in_play_is_exported(visitor):
    visitor.open("/poker")
    visitor.play("deal")
    assert visitor.export()["decks"] == []
