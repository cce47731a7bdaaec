"""Puts the site together."""

import os

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.config import Settings, read_settings
from webapp.store import Store
from webapp.store.migrate import migrate
from webapp.store.upkeep import Sweeper
from webapp.web import pages, session
from webapp.web.files import TEMPLATES
from webapp.web.headers import with_headers
from webapp.web.jinja import Templates
from webapp.web.limits import LARGEST_BODY, Limits
from webapp.web.site import Site


def build_app(settings: Settings | None = None) -> Flask:
    # Read when NumPy loads. Its own threads would only fight the server's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    settings = settings or read_settings()
    app = Flask("webapp", static_folder=None, template_folder=TEMPLATES)
    app.jinja_environment = Templates
    app.config.update(
        SECRET_KEY=settings.secret_key,
        SECRET_KEY_FALLBACKS=list(settings.old_secret_keys),
        SESSION_COOKIE_NAME="upcard",
        SESSION_COOKIE_SECURE=settings.https,
        PERMANENT_SESSION_LIFETIME=session.LIFETIME,
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
        TRUSTED_HOSTS=list(settings.hosts) or None,
        WTF_CSRF_SECRET_KEY=[*settings.old_secret_keys, settings.secret_key],  # the last one signs
        WTF_CSRF_TIME_LIMIT=None,  # a form may stay open overnight
    )
    app.session_interface = session.Cookie(app)
    wsgi = with_headers(app.wsgi_app, settings.https)
    if settings.proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.proxies, x_proto=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    limits = Limits(settings.rate_store)
    store = Store(settings.database_url)
    migrate(store)
    sweeper = Sweeper(store)
    sweeper.sweep_if_due()
    app.extensions["upcard"] = Site(store, limits, sweeper)
    pages.register(app, CSRFProtect(app))
    return app
