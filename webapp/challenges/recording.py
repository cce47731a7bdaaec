"""The job that writes an entrant's rounds into their history."""

from webapp.challenges.challenge import KEY, Challenge, Entrant, challenge_in, entrant_in
from webapp.history.recording import Settlement, record_live_round
from webapp.model.shoe import Shoe
from webapp.store import Store, challenges, shoes
from webapp.store.jobs import Job, Pause
from webapp.tables import roster, settle


def step(store: Store, job: Job) -> Pause:
    with store.reading() as db:
        row = challenges.entrant(db, int(job.key))
        if row is None or row.is_recorded:
            return None
        challenge, entrant = challenge_in(challenges.one(db, row.code)), entrant_in(row)
    visitor = row.visitor
    rounds = [_settled(challenge, entrant, index) for index in range(len(entrant.play.hands))]
    with store.writing(visitor) as db:
        now = challenges.entrant(db, entrant.id)
        if now and now.visitor != visitor:  # it was merged meanwhile
            return 0
        if challenges.mark_recorded(db, entrant.id) and rounds:
            player, name = roster.player_named(db, visitor, entrant.name, limited=False)
            for settlement, shoe in rounds:
                settlement.receipt["seats"][0].update({"player": player, "name": name})
                shoe_id = shoes.copy_for(
                    db, KEY._replace(visitor=visitor), shoe.seed, shoe.decks, ""
                )
                shoes.retire(db, shoe_id, len(settlement.receipt["cards"]))
                record_live_round(db, visitor, shoe_id, settlement)
    return None


def _settled(challenge: Challenge, entrant: Entrant, index: int) -> tuple[Settlement, Shoe]:
    play = entrant.play
    table = challenge.table_of(entrant, index, play.hands[index].moves)
    settlement, (__, bought_in) = settle.work_out(table, graded=True), play.seat_before(index, "")
    settlement.receipt.update({"shared": f"{play.token}.{index}", "challenge": index + 1})
    settlement.receipt["seats"][0].update({"mine": True, "stack": f"{play.token}.{bought_in}"})
    return settlement, table.shoe
