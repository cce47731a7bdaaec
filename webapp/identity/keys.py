"""The secret key's fingerprint names the cookie, and lets a database recognise its own key."""

import hmac
import logging
from collections.abc import Sequence

from webapp.config import KEY_FILE, OLD_KEYS_FILE, Settings
from webapp.store import Store, players
from webapp.store.engine import site_info
from webapp.store.upkeep.backup import Keys

SHORTEST_SAFE_KEY = 32
log = logging.getLogger(__name__)


def fingerprint(key: str) -> str:
    return hmac.new(key.encode(errors="surrogateescape"), b"fingerprint", "sha256").hexdigest()[:12]


def check_key(store: Store, settings: Settings) -> None:
    """Warn of a key that is unsafe or is not this database's. Otherwise store its fingerprint."""
    if len(settings.secret_key) < SHORTEST_SAFE_KEY:
        log.warning(
            "The secret key is too short to be safe: whoever guesses it can forge any cookie. "
            "Set a UPCARD_SECRET_KEY of %d or more random characters, and put this one in "
            "UPCARD_OLD_SECRET_KEYS for a while.",
            SHORTEST_SAFE_KEY,
        )
    with store.reading() as db:
        known, has_players = site_info.read(db, site_info.KEY), players.any_exist(db)
    if known is None:
        fits = not settings.key_is_new
    else:
        fits = known in map(fingerprint, (settings.secret_key, *settings.old_secret_keys))
    if has_players and not fits:
        log.warning(
            "The secret key does not match this database, so its players cannot open their "
            "histories. Nothing is lost: stop the site, and put the right key back in "
            "UPCARD_SECRET_KEY or the data folder's secret_key file. To change keys, list the old "
            "one in UPCARD_OLD_SECRET_KEYS. If it is gone for good, run: upcard adopt-key"
        )
    elif known != fingerprint(settings.secret_key):
        adopt_key(store, settings.secret_key)


def adopt_key(store: Store, key: str) -> None:
    with store.writing() as db:
        site_info.write(db, site_info.KEY, fingerprint(key))


def keys_to_back_up(keys: Sequence[str]) -> Keys:
    """Pack the secret key, and any older ones after it, for a complete backup."""
    files = {KEY_FILE: keys[0], OLD_KEYS_FILE: "\n".join(keys[1:])}
    return Keys({name: text for name, text in files.items() if text}, list(map(fingerprint, keys)))
