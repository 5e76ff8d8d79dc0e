"""The Publish screen. Whatever is slow is made outside the campaign's lock, from data that no later row changes."""

from flask import Blueprint

from jeongsan.desk.screens.publish import battles, files, pictures

routes = Blueprint("publish", __name__)
routes.register_blueprint(pictures.routes)
routes.register_blueprint(files.routes)
routes.register_blueprint(battles.routes, url_prefix="/battles")
