"""The HTML templates, which escape all that they are given."""

import base64
from importlib.resources import files

import jinja2


def template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    environment.loader = jinja2.FunctionLoader(lambda part: (files(__package__) / "template" / part).read_text("utf-8"))
    return environment.get_template(name)
