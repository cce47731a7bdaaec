"""Measure peak memory on Linux: verifying 100,000 rounds, and the worst legal upload."""

import http.client
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import UPCARD, fresh_server
from webapp.config import LARGEST_BODY
from webapp.history.export import iso_time
from webapp.model.game import replaced
from webapp.model.games import blackjack
from webapp.model.money import BUY_IN, CHIP
from webapp.model.receipt import (
    EXPORT_FORMAT,
    EXPORT_VERSION,
    published,
    rebuy_receipt,
    round_receipt,
)
from webapp.model.record import DEAL, Move, Record, Seat
from webapp.model.results import player_results
from webapp.model.shoe import Shoe

ROUNDS = 100_000


def played_rounds(count, name, began, shoes):
    """Play two seats that always stand through the real model. Each retired shoe joins `shoes`."""
    shoe, position = Shoe(name, 6), 0
    seats = (Seat("Ann", 1, bet=CHIP), Seat("Bo", 2, bet=CHIP))
    for number in range(1, count + 1):
        ended = {"finished_at": iso_time(began + 5 * number)}
        for index, seat in enumerate(seats):
            if seat.chips < CHIP:
                receipt = rebuy_receipt(blackjack.INFO, seat, practice=False)
                yield {"id": 3 * number + index} | ended | published(receipt)
                seats = replaced(seats, index, seat._replace(chips=seat.chips + BUY_IN))
        record = Record(seats, position=position, moves=(DEAL,))
        state = blackjack.start(record, shoe)
        while legal := blackjack.legal_moves(state):
            move = Move("stand" if "stand" in legal else "decline")
            record = record._replace(moves=(*record.moves, move))
            state = blackjack.apply(state, move)
        round_result, view = blackjack.round_result(state), blackjack.view(state)
        receipt = round_receipt(blackjack.INFO, record, shoe.commitment, False, round_result, view)
        yield {"id": 3 * number + 2} | ended | published(receipt)
        seats = tuple(each.paid() for each in player_results(seats, round_result.results))
        position += len(round_result.cards)
        if number == count or blackjack.INFO.shoe_is_spent(shoe.size, position, 2):
            facts = {"decks": 6, "cut": "", "practice": False, "stack": [], "dealt": position}
            shoes.insert(0, {"commitment": shoe.commitment, "seed": shoe.seed} | facts)
            shoe, position = Shoe(f"{name} {number}", 6), 0


def whole_export(count, name="seed", began=1_700_000_000):
    shoes = []
    entries = list(played_rounds(count, name, began, shoes))
    lists = {
        "rounds": [entry for entry in entries if "seats" in entry],
        "rebuys": [entry for entry in entries if "seats" not in entry],
        "shoes": shoes,
    }
    export = {"format": EXPORT_FORMAT, "version": EXPORT_VERSION, "filters": {}} | lists
    return export | {"counts": {name: len(items) for name, items in lists.items()}}


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def verify():
    export = whole_export(ROUNDS)
    with tempfile.NamedTemporaryFile("w") as file:
        print(json.dumps(export), file=file, flush=True)
        start, peak = time.monotonic(), 0
        with subprocess.Popen([*UPCARD, "verify", file.name], stdout=sys.stdout) as process:
            while process.poll() is None:
                peak = peak_mb(process.pid)
                time.sleep(0.2)
        size, spent = Path(file.name).stat().st_size / 1e6, time.monotonic() - start
    print(f"verify: a file of {size:.0f} MB in {spent:.0f} s, with a peak of {peak:.0f} MB")


def upload():
    part = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="list"\r\n\r\n'
    line = "\N{ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM}" * 999 + "\n"
    text = line * (LARGEST_BODY // len(line.encode()) - 1)
    body = part + text.encode() + b"\r\n--cut--\r\n"
    with fresh_server() as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        before = peak_mb(server.process.pid)
        headers = {"Content-Type": "multipart/form-data; boundary=cut"}
        connection.request("POST", "/camel-cards", body, headers)
        assert b"no hands here" in connection.getresponse().read()
        print(f"upload: the server's peak grows by {peak_mb(server.process.pid) - before:.0f} MB")


if __name__ == "__main__":
    upload()
    verify()
