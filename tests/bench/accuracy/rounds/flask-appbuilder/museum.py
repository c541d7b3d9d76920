"""A small museum's register. Seeds a database in the given folder and serves the given port."""

import secrets
import sys
from datetime import date

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Table, Text
from sqlalchemy.orm import Session, relationship

PASSWORD = "lantern"
GALLERIES = (("Maritime", 0), ("Textiles", 1), ("Clocks", 2), ("Ceramics", 1))
EXHIBITS = (
    ("Brass sextant", 0, 1812, True), ("Wedding quilt", 1, 1874, True),
    ("Carriage clock", 2, 1890, False), ("Blue teapot", 3, 1765, True),
    ("Ship's bell", 0, 1851, True), ("Silk banner", 1, 1908, False),
    ("Pocket watch", 2, 1923, True), ("Harvest jug", 3, 1799, True),
    ("Diving helmet", 0, 1932, False), ("Lace collar", 1, 1840, True),
    ("Station clock", 2, 1901, True), ("Delft tile", 3, 1690, False),
    ("Brass compass", 0, 1788, True), ("Hand loom", 1, 1825, True),
    ("Sundial", 2, 1710, True), ("Soup tureen", 3, 1833, False),
    ("Signal lamp", 0, 1944, True), ("Wool shawl", 1, 1866, True),
    ("Cuckoo clock", 2, 1955, False))
VOLUNTEERS = (("Nadia Okafor", 12, (0, 1)), ("Tom Brandt", 6, (2,)), ("Ines Duarte", 20, (0, 3)),
              ("Ravi Menon", 8, (1,)))
SUPPLIERS = (("Arden Frames", "Leeds"), ("Bright Cases", "York"), ("Cole Printing", "Hull"),
             ("Dunmore Lighting", "Leeds"))
USERS = (("admin", "Ada", "Keeper", "Admin"), ("marta", "Marta", "Lind", "Admin"),
         ("owen", "Owen", "Price", "Public"), ("priya", "Priya", "Shah", "Public"))


class Named:
    id = Column(Integer, primary_key=True)
    name = Column(String(60), unique=True, nullable=False)

    def __repr__(self) -> str:
        return self.name


class Gallery(Named, Model):
    __tablename__ = "gallery"
    floor = Column(Integer, nullable=False)


class Exhibit(Named, Model):
    __tablename__ = "exhibit"
    gallery_id = Column(ForeignKey("gallery.id"), nullable=False)
    gallery = relationship(Gallery)
    year = Column(Integer)
    on_display = Column(Boolean)


class Skill(Named, Model):
    __tablename__ = "skill"


class Volunteer(Named, Model):
    __tablename__ = "volunteer"
    hours = Column(Integer)
    notes = Column(Text)
    skills = relationship(Skill, secondary=Table(
        "volunteer_skill", Model.metadata, Column("volunteer_id", ForeignKey("volunteer.id")),
        Column("skill_id", ForeignKey("skill.id"))))


class Supplier(Named, Model):
    __tablename__ = "supplier"
    town = Column(String(40))


class Tour(Named, Model):
    __tablename__ = "tour"
    gallery_id = Column(ForeignKey("gallery.id"), nullable=False)
    gallery = relationship(Gallery)
    day = Column(Date)
    places = Column(Integer, nullable=False)
    step_free = Column(Boolean)


class ExhibitView(ModelView):
    datamodel = SQLAInterface(Exhibit)
    list_columns = show_columns = edit_columns = ["name", "gallery", "year", "on_display"]
    base_order = ("id", "asc")
    page_size = 7


class GalleryView(ModelView):
    datamodel = SQLAInterface(Gallery)
    list_columns = ["name", "floor"]
    related_views = [ExhibitView]


class VolunteerView(ModelView):
    datamodel = SQLAInterface(Volunteer)
    list_columns = ["name", "hours", "skills"]
    show_columns = edit_columns = ["name", "hours", "skills", "notes"]


class SupplierView(ModelView):
    datamodel = SQLAInterface(Supplier)
    list_columns = ["name", "town"]


class TourView(ModelView):
    datamodel = SQLAInterface(Tour)
    list_columns = add_columns = ["name", "gallery", "day", "places", "step_free"]


def seed(session: Session) -> None:
    galleries = [Gallery(name=name, floor=floor) for name, floor in GALLERIES]
    skills = [Skill(name=name) for name in ("Guiding", "First aid", "Carpentry", "Sign language")]
    session.add_all(galleries + skills)
    session.add_all(
        Exhibit(id=number, name=name, gallery=galleries[gallery], year=year, on_display=shown)
        for number, (name, gallery, year, shown) in enumerate(EXHIBITS, 1))
    session.add_all(Volunteer(name=name, hours=hours, skills=[skills[index] for index in held])
                    for name, hours, held in VOLUNTEERS)
    session.add_all(Supplier(name=name, town=town) for name, town in SUPPLIERS)
    session.add(Tour(name="Life at sea", gallery=galleries[0], day=date(2031, 3, 8), places=15,
                     step_free=False))
    session.commit()


def main(folder: str, port: str) -> None:
    app = Flask(__name__)
    app.config.update(SQLALCHEMY_DATABASE_URI=f"sqlite:///{folder}/museum.db",
                      SECRET_KEY=secrets.token_hex(), APP_NAME="Quayside Museum",
                      FAB_PASSWORD_HASH_METHOD="pbkdf2:sha256:1000")
    with app.app_context():
        database = SQLA(app)
        builder = AppBuilder(app, database.session)
        Model.metadata.create_all(database.engine)
        for view, name, menu in (
                (ExhibitView, "Exhibits", "Collection"), (GalleryView, "Galleries", "Collection"),
                (TourView, "Tours", "Office"), (VolunteerView, "Volunteers", "Office"),
                (SupplierView, "Suppliers", "Office")):
            builder.add_view(view, name, category=menu)
        for login, first, last, role in USERS:
            builder.sm.add_user(login, first, last, f"{login}@example.org",
                                builder.sm.find_role(role), PASSWORD)
        seed(database.session)
    app.run("127.0.0.1", int(port))


if __name__ == "__main__":
    main(*sys.argv[1:])
