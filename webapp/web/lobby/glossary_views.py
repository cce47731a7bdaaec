from flask import Blueprint, render_template

pages = Blueprint("glossary", __name__)


@pages.get("/glossary")
def show() -> str:
    return render_template("lobby/glossary.html")
