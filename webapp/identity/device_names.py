"""A device's name, from what its browser says of itself."""

from webapp.words import Words, _

# Browsers and systems also claim to be those that came before them, so the first match counts.
_BROWSERS = (
    ("Edge", ("Edg/", "EdgA/", "EdgiOS/")),
    ("Opera", ("OPR/", "OPT/")),
    ("Samsung Internet", ("SamsungBrowser/",)),
    ("Firefox", ("Firefox/", "FxiOS/")),
    ("Chrome", ("Chrome/", "CriOS/")),
    ("Safari", ("Safari/",)),
)
_SYSTEMS = (
    ("iPhone", ("iPhone",)),
    ("iPad", ("iPad",)),
    ("Android", ("Android",)),
    ("Windows", ("Windows",)),
    ("Chromebook", ("CrOS",)),
    ("Mac", ("Macintosh",)),
    ("Linux", ("Linux",)),
)


def device_name(user_agent: str) -> str:
    browser, system = (
        next((name for name, signs in known if any(sign in user_agent for sign in signs)), None)
        for known in (_BROWSERS, _SYSTEMS)
    )
    return f"{browser or ''}/{system or ''}".rstrip("/")


def device_title(name: str) -> Words:
    """A stored name, such as `Firefox/Linux`, for its owner to read."""
    browser, __, system = name.partition("/")
    called = browser or _("A browser")
    return _("%(browser)s on %(system)s", browser=called, system=system) if system else called
