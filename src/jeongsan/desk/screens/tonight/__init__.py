"""The Tonight screen. Its routes are in `reading` and `changing`."""

from flask import Blueprint

from jeongsan.desk.screens.tonight import changing, reading

routes = Blueprint("tonight", __name__)
routes.register_blueprint(reading.routes)
routes.register_blueprint(changing.routes)
