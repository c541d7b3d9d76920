"""Three applications by other people, and five bugs for a copy of each one's own source."""

import contextlib
import importlib.util
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ACCURACY = Path(__file__).resolve().parents[1] / "accuracy"
sys.path.append(str(ACCURACY))
import outside  # noqa: E402


@dataclass
class Bug:
    file: str
    sound: str
    broken: str

    def plant(self, source):
        text = (source / self.file).read_text()
        if self.sound not in text:
            raise LookupError(f"{self.file} no longer has {self.sound!r}.")
        (source / self.file).write_text(text.replace(self.sound, self.broken, 1))


@dataclass
class Application:
    serve: Callable
    path: str
    login: tuple[str, str] | None
    bugs: dict[str, Bug]


def _round(name):
    spec = importlib.util.spec_from_file_location(name, ACCURACY / "rounds" / name / "app.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextlib.contextmanager
def _serve_python(requirements, package, script, bug):
    packages = outside.python_packages(*requirements)
    with tempfile.TemporaryDirectory() as folder:
        if bug is not None:
            bug.plant(Path(shutil.copytree(packages / package, Path(folder, package))))
        port = outside.free_port()
        environment = {**os.environ, "PYTHONPATH": f"{folder}{os.pathsep}{packages}", "TZ": "UTC"}
        with outside.running([sys.executable, script, folder, str(port)], port, env=environment,
                             cwd=folder) as base:
            yield base


def _serve_appbuilder(bug):
    return _serve_python(_round("flask-appbuilder").REQUIREMENTS, "flask_appbuilder",
                         ACCURACY / "rounds/flask-appbuilder/museum.py", bug)


def _serve_flask_admin(bug):
    """Flask-Admin, by the Pallets Community Ecosystem, under the 3-clause BSD licence."""
    return _serve_python(("Flask-Admin==2.2.1", "Flask==3.1.3", "Flask-SQLAlchemy==3.1.1",
                          "SQLAlchemy==2.0.43", "WTForms==3.2.1"), "flask_admin",
                         Path(__file__).with_name("bookshop.py"), bug)


def _serve_postfixadmin(bug):
    return _round("postfixadmin").serve(bug.plant if bug is not None else None)


POSTMASTER = ("admin@harbour.example", "lantern42")
APPLICATIONS = {
    "flask-appbuilder": Application(_serve_appbuilder, "", ("marta", "lantern"), {
        "a save stores nothing": Bug(
            "models/sqla/interface.py", "self.session.merge(item)", "self.session.rollback()"),
        "the wrong row is deleted": Bug(
            "models/sqla/interface.py", "self.session.delete(item)",
            "self.session.delete(self.session.get(type(item), item.id - 1))"),
        "validation is gone": Bug(
            "forms.py", "lst_validators.append(validators.InputRequired())",
            "lst_validators.append(validators.Optional())"),
        "a page answers 500": Bug(
            "baseviews.py", "widgets = self._get_show_widget(pk, item)",
            "widgets = self._get_show_widget(pk, item.record)"),
        "a figure is wrong": Bug(
            "templates/appbuilder/general/lib.html", "</strong> {{ count }}",
            "</strong> {{ count + 1 }}"),
    }),
    "postfixadmin": Application(_serve_postfixadmin, "site1/", POSTMASTER, {
        "a save stores nothing": Bug(
            "model/PFAHandler.php", "$result = db_update($this->db_table,",
            "$result = 1 || db_update($this->db_table,"),
        "the wrong row is deleted": Bug(
            "model/DomainHandler.php", "db_delete($this->db_table, $this->id_field, $this->id);",
            "db_execute('DELETE FROM domain WHERE rowid = (SELECT rowid - 1 FROM domain "
            "WHERE domain = ?)', [$this->id]);"),
        "validation is gone": Bug(
            "model/DomainHandler.php", "$domain_check = check_domain($this->id);",
            "$domain_check = '';"),
        "a page answers 500": Bug("public/viewlog.php", "require_once('common.php');",
                                  "require_once('commons.php');"),
        "a figure is wrong": Bug(
            "model/DomainHandler.php", "'__mailbox_count', 'mailboxes', 'mailboxes_quot'",
            "'coalesce(__mailbox_count,0) + 1', 'mailboxes', 'mailboxes_quot'"),
    }),
    "flask-admin": Application(_serve_flask_admin, "admin/", None, {
        "a save stores nothing": Bug(
            "contrib/sqla/view.py", "self._on_model_change(form, model, False)",
            "session.rollback()"),
        "the wrong row is deleted": Bug(
            "contrib/sqla/view.py", "session.delete(model)",
            "session.delete(session.get(type(model), model.id - 1))"),
        "validation is gone": Bug("contrib/sqla/form.py", "not column.nullable\n", "False\n"),
        "a page answers 500": Bug(
            "model/base.py", "if self.details_modal and request",
            "if self.detail_modal and request"),
        "a figure is wrong": Bug(
            "templates/bootstrap4/admin/model/list.html", "({{ count }})", "({{ count + 1 }})"),
    }),
}
