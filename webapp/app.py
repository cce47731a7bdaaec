"""The site, put together from its parts."""

from flask import Flask
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.config import LARGEST_BODY, Settings, read_settings
from webapp.history import grading
from webapp.identity import keys, reopening
from webapp.store import Store, jobs
from webapp.store.engine.migrate import migrate
from webapp.store.jobs import Kind
from webapp.web import blueprints
from webapp.web.http import converters, door, slow_work, uploads
from webapp.web.http.cookie import Cookie, cookie_name
from webapp.web.http.headers import compress, with_headers
from webapp.web.http.mounting import require_known_host, under_prefix
from webapp.web.http.rates import Rates
from webapp.web.rendering import language, templating
from webapp.web.rendering.files import TEMPLATES
from webapp.web.site import Site
from webapp.worker import Worker

UPKEEP_SECONDS = 2  # before the site opens; the rest goes on beside the requests


def build_app(settings: Settings | None = None) -> Flask:
    settings = settings or read_settings()
    app = assemble(settings)
    prepare_database(app.extensions["upcard"])
    return app


def prepare_database(site: Site) -> None:
    store, settings = site.store, site.settings
    migrate(store)
    reopening.open_site(store, has_password=bool(settings.password))
    keys.check_key(store, settings)
    with store.writing() as db:
        jobs.add(db, Kind.SWEEP)
        if grading.is_outdated(db):
            jobs.add(db, Kind.REGRADE)
    for kind in (Kind.REGRADE, Kind.SWEEP):
        site.worker.help_with(kind, "", UPKEEP_SECONDS)


def assemble(settings: Settings) -> Flask:
    """Build the app without using the database, so that a worker can start during an outage."""
    app = Flask("webapp", static_folder=None, template_folder=TEMPLATES)
    app.request_class = uploads.Upload
    app.jinja_environment = templating.Templates
    app.jinja_options = {"cache_size": -1}  # keeping every template needs no lock to find one
    app.config.update(
        SECRET_KEY=settings.secret_key,
        SECRET_KEY_FALLBACKS=list(settings.old_secret_keys),
        SESSION_COOKIE_NAME=cookie_name(settings.secret_key),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.https,
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        MAX_FORM_MEMORY_SIZE=LARGEST_BODY,
        WTF_CSRF_SECRET_KEY=[*settings.old_secret_keys, settings.secret_key],  # the last key signs
        WTF_CSRF_TIME_LIMIT=None,  # a form may stay open overnight
    )
    rates = Rates(settings.rate_store, settings.rates)
    store = Store(settings.database_url)
    store.announce_site()
    worker = Worker(store)
    app.extensions["upcard"] = Site(store, rates, worker, settings)
    app.session_interface = Cookie(settings, store)
    language.register(app)
    if settings.hosts:
        app.before_request(lambda: require_known_host(settings.hosts))
    if settings.password:
        app.before_request(door.turn_strangers_away)
    app.before_request(uploads.limit_the_body)
    app.before_request(worker.wake_if_due)  # not before: another server may yet fork
    app.after_request(compress)
    slow_work.register(app)
    converters.register(app)
    blueprints.register(app, CSRFProtect(app))
    templating.configure(app)
    wsgi = with_headers(app.wsgi_app, settings.https)
    if settings.prefix:
        wsgi = under_prefix(wsgi, settings.prefix)
    if settings.proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.proxies, x_proto=1)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    return app
