"""A bookshop on Flask-Admin. Seeds a database in the given folder and serves the given port."""

import secrets
import sys

from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.sqla import ModelView
from flask_sqlalchemy import SQLAlchemy

database = SQLAlchemy()


class Publisher(database.Model):
    id = database.Column(database.Integer, primary_key=True)
    name = database.Column(database.String(60), unique=True, nullable=False)
    email = database.Column(database.String(80))

    def __str__(self) -> str:
        return self.name


class Book(database.Model):
    id = database.Column(database.Integer, primary_key=True)
    title = database.Column(database.String(80), nullable=False)
    copies = database.Column(database.Integer, nullable=False)
    blurb = database.Column(database.Text)
    publisher_id = database.Column(database.ForeignKey("publisher.id"), nullable=False)
    publisher = database.relationship(Publisher)


class Books(ModelView):
    column_list = ["title", "publisher", "copies"]
    column_searchable_list = ["title"]
    can_view_details = True
    page_size = 5


def main(folder: str, port: str) -> None:
    app = Flask(__name__)
    app.config.update(SQLALCHEMY_DATABASE_URI=f"sqlite:///{folder}/bookshop.db",
                      SECRET_KEY=secrets.token_hex())
    database.init_app(app)
    admin = Admin(app, name="Corner Books")
    admin.add_view(Books(Book, database, name="Books"))
    admin.add_view(ModelView(Publisher, database, name="Publishers"))
    with app.app_context():
        database.create_all()
        houses = [Publisher(name=name) for name in ("Alder Press", "Birch House", "Cedar Books")]
        titles = ("Salt Roads", "The Long Field", "Winter Bees", "A Map of Rain", "Low Tide",
                  "Paper Boats", "North Light")
        database.session.add_all(Book(title=title, copies=index + 2, publisher=houses[index % 3])
                                 for index, title in enumerate(titles))
        database.session.commit()
    app.run("127.0.0.1", int(port))


if __name__ == "__main__":
    main(*sys.argv[1:])
