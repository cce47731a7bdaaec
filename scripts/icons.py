"""Draws the app's icons from `static/icon.svg`, with Chromium."""

import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parents[1] / "static"
SIZES = (180, 192, 512)
# A launcher may crop an icon to a circle, so the cards keep to the middle of the felt.
PAGE = """<body style="display: grid; place-items: center; height: 100vh; margin: 0;
    background: #0f6446"><div style="width: 68vw">{icon}</div>"""


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(PAGE.format(icon=(STATIC / "icon.svg").read_text()))
        for size in SIZES:
            file = STATIC / f"icon-{size}.png"
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=file)
            Image.open(file).quantize(64).save(file, optimize=True)


if __name__ == "__main__":
    main()
