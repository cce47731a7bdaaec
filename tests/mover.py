"""A mover is a visitor who takes a history from one site to another."""

import io
import json

from tests.guest import Guest
from tests.jobs import waiting
from tests.learner import Learner
from tests.programs import wait_until
from webapp.history.verify import verify
from webapp.store.jobs import Kind


class Mover(Learner, Guest):
    def file(self):
        response = self.client.get("/history.json")
        assert response.status_code == 200
        return response.data

    def send(self, file):
        data = file if isinstance(file, bytes) else json.dumps(file).encode()
        self.open("/history/import")
        return self.press("[value=import]", file=(io.BytesIO(data), "history.json"))

    def confirm(self):
        self.play("confirm")
        wait_until(lambda: not self.open("/history/import").has("[data-working]"))
        wait_until(lambda: all(job.owner != self.id for job in waiting(self, Kind.IMPORT)))
        return self.page

    def bring(self, file):
        """Import a file, which must go in, and check the history that results."""
        assert not self.send(file).alert, self.page.alert
        assert not self.confirm().alert, self.page.alert
        verify(self.file())
        return self.page

    def blackjack(self, rounds, prefer="stand"):
        self.open("/blackjack")
        return self.play_rounds(rounds, prefer)


def without_ids(export):
    """Give what must be the same in an export and in that of its import."""
    names = {}

    def plain(entry):
        entry = {key: value for key, value in entry.items() if key != "id"}
        if "seats" in entry:
            entry["seats"] = list(map(plain, entry["seats"]))
        if entry.get("player"):
            entry["player"] = names.setdefault(entry["player"], len(names) + 1)
        return entry

    return {part: list(map(plain, export[part])) for part in ("rounds", "rebuys")}
