"""FlaskBB, the forum by the FlaskBB Team, under the 3-clause BSD licence.

It runs on SQLite with the made-up allotment society of forum.py. Its own pins date from 2018 and
do not install on a current Python, so the nearest versions that do are listed here. Its
plugins are left out; without the one for messages, only a guest can see posts found by a search.
"""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import outside

REQUIREMENTS = """
FlaskBB==2.0.2 alembic==1.4.3 amqp==5.2.0 attrs==21.4.0
Babel==2.9.1 billiard==4.2.0 blinker==1.4 celery==5.3.6 certifi==2024.8.30 chardet==4.0.0
click==8.1.7 Flask==1.1.4 Flask-Alembic==2.0.1 flask-allows==0.4.0 Flask-BabelPlus==2.1.1
Flask-Caching==1.9.0 Flask-DebugToolbar==0.11.0 Flask-Limiter==1.0.1 Flask-Login==0.4.1
Flask-Mail==0.9.1 Flask-Redis==0.3.0 Flask-SQLAlchemy==2.4.4 Flask-Themes2==0.1.5
flask-whooshee==0.7.0 Flask-WTF==0.14.3 idna==2.10 itsdangerous==1.1.0 Jinja2==2.11.3
kombu==5.3.7 limits==1.5.1 Mako==1.1.6 MarkupSafe==2.0.1 mistune==0.8.4 Pillow==10.4.0
pluggy==0.6.0 Pygments==2.7.4 python-dateutil==2.8.2 python-editor==1.0.4 pytz==2024.1
redis==3.5.3 requests==2.25.1 setuptools==69.5.1 six==1.16.0 speaklater==1.3 SQLAlchemy==1.3.24
SQLAlchemy-Utils==0.37.9 Unidecode==1.3.8 urllib3==1.26.20 vine==5.1.0 Werkzeug==0.16.1
Whoosh==2.7.4 WTForms==2.2.1
""".split()


@contextlib.contextmanager
def serve():
    packages = outside.python_packages("--no-deps", *REQUIREMENTS)
    env = {**os.environ, "PYTHONPATH": str(packages), "PYTHONWARNINGS": "ignore", "TZ": "UTC"}
    with tempfile.TemporaryDirectory() as folder:
        port = outside.free_port()
        command = [sys.executable, Path(__file__).with_name("forum.py"), folder, str(port)]
        with outside.running(command, port, env=env, cwd=folder) as base:
            yield base
