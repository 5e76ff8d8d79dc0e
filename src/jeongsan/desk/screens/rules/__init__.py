"""The Rules screen: what is wrong with the tables, how they have been edited, and their odds."""

from flask import Blueprint

from jeongsan.desk.screens.rules import checks, odds

routes = Blueprint("rules", __name__)
routes.register_blueprint(checks.routes)
routes.register_blueprint(odds.routes, url_prefix="/odds")
