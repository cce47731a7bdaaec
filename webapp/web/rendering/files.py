"""Where the templates and static files are, and the version that their addresses carry."""

from hashlib import sha256
from pathlib import Path

# A wheel has them inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[2]
_FOLDER = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
TEMPLATES, STATIC = _FOLDER / "templates", _FOLDER / "static"
SCRIPTS = sorted(path.name for path in STATIC.glob("js/*.js"))
CATALOGUES = _PACKAGE / "locale"

# Templates and words count too, since a browser keeps the offline chart until this changes.
_SOURCES = sorted([*STATIC.glob("**/*.*"), *TEMPLATES.glob("**/*.*"), *CATALOGUES.glob("*.po")])
VERSION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]
