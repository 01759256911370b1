"""The API's reference, drawn from its OpenAPI document."""

import json
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from fastapi import Request, Response
from markupsafe import Markup, escape

from platewise.web.cookies import site_url
from platewise.web.rendering import render
from platewise.web.routing import page_router, public

router = page_router()
Schema = dict[str, Any]

_BOUNDS = {
    "minimum": "from {:g}",
    "exclusiveMinimum": "above {:g}",
    "maximum": "up to {:g}",
    "exclusiveMaximum": "below {:g}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
    "maxProperties": "up to {} entries",
}
_SAMPLES = {"string": "…", "integer": 1, "number": 1, "boolean": True, "object": {}}


class Field(NamedTuple):
    name: str
    type: Markup
    required: bool
    about: Markup


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    about: Markup
    access: str
    parameters: list[Field]
    body_type: str
    body: list[Field]
    #: Statuses, each with what comes with it.
    answers: list[tuple[str, Markup]]
    example: str


@router.get("/reference")
@public
def reference(request: Request) -> Response:
    document = request.app.openapi()
    schemas = document["components"]["schemas"]
    groups = defaultdict(list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            groups[operation["tags"][0]].append(
                _operation(site_url(request), method, path, operation, schemas)
            )
    types = [
        (name, _prose(each.get("description", "")), _fields(each), each) for name, each in schemas.items()
    ]
    linked = set(re.findall(r"#type-([\w.-]+)", str((groups, types))))
    return render(
        request,
        "reference.html",
        about=_prose(document["info"]["description"]),
        components=document["components"],
        groups=groups,
        types=[(name, about, fields or _type(each)) for name, about, fields, each in types if name in linked],
    )


def _operation(site: str, method: str, path: str, operation: Schema, schemas: Schema) -> Operation:
    parameters = operation.get("parameters", [])
    body_type, content = next(iter(operation.get("requestBody", {}).get("content", {"": {}}).items()))
    body = _resolved(content.get("schema", {}), schemas)
    query = "&".join(f"{each['name']}=…" for each in parameters if each["in"] == "query" and each["required"])
    words = ["curl", *(["-X", method.upper()] if method != "get" else [])]
    lines = [shlex.join([*words, f"{site}{path}?{query}".removesuffix("?")])]
    if operation["security"]:
        lines.append('-H "Authorization: Bearer $TOKEN"')
    if body_type == "application/json":
        lines.append(shlex.join(["--json", json.dumps(_sample(body, schemas), ensure_ascii=False)]))
    elif "form" in body_type:
        lines += [f"-F {n}={'@' * _is_file(body['properties'][n])}…" for n in body.get("required", [])]
    return Operation(
        operation["operationId"],
        method.upper(),
        path,
        operation["summary"],
        _prose(operation.get("description", "")),
        operation["x-access"],
        [_field(each["name"], each["schema"], each["required"]) for each in parameters],
        body_type,
        _fields(body) or ([_field("(the body)", body, True)] if body else []),
        list(_answers(operation["responses"])),
        " \\\n  ".join(lines),
    )


def _answers(responses: Schema) -> Iterator[tuple[str, Markup]]:
    for status, response in responses.items():
        if "$ref" not in response:
            kinds = [
                _type(content.get("schema", {})) if kind == "application/json" else escape(kind)
                for kind, content in response.get("content", {}).items()
            ]
            yield status, Markup(" or ").join(kinds) or Markup("no content")


def _fields(schema: Schema) -> list[Field]:
    required = schema.get("required", ())
    return [_field(name, each, name in required) for name, each in schema.get("properties", {}).items()]


def _field(name: str, schema: Schema, required: bool) -> Field:
    facts = [
        text.format(each[key])
        for each in schema.get("anyOf", [schema])
        for key, text in _BOUNDS.items()
        if key in each
    ]
    if schema.get("default") not in (None, "", [], {}):
        facts.append(f"`{json.dumps(schema['default'])}` by default")
    sentence = ", ".join(facts)
    about = f"{schema.get('description', '')} {sentence[:1].upper()}{sentence[1:]}{'.' * bool(facts)}"
    return Field(name, _type(schema), required, _prose(about.strip()))


def _type(schema: Schema) -> Markup:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return Markup('<a href="#type-{}">{}</a>').format(name, name.rpartition("__")[2])
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return Markup(" or ").join(map(_type, options))
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return Markup(", ").join(Markup("<code>{}</code>").format(value) for value in values)
    if "prefixItems" in schema:
        return Markup("[{}]").format(Markup(", ").join(map(_type, schema["prefixItems"])))
    if schema.get("type") == "array":
        return Markup("list of {}").format(_type(schema.get("items", {})))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("object of {}").format(_type(values))
    return escape("file" if _is_file(schema) else schema.get("format") or schema.get("type", "JSON"))


def _is_file(schema: Schema) -> bool:
    return "contentMediaType" in schema or schema.get("format") == "binary"


def _resolved(schema: Schema, schemas: Schema) -> Schema:
    schema = schema.get("anyOf", [schema])[0]
    named: Schema = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return named


def _sample(schema: Schema, schemas: Schema) -> Any:
    """The schema's own example, or else the least that has its shape."""
    schema = _resolved(schema, schemas)
    if given := schema.get("examples") or schema.get("enum"):
        return given[0]
    if "properties" in schema:
        return {name: _sample(schema["properties"][name], schemas) for name in schema.get("required", [])}
    if schema.get("type") == "array":
        return [_sample(schema.get("items", {}), schemas)]
    return _SAMPLES.get(schema.get("type", "string"))


def _prose(text: str) -> Markup:
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(part) if n % 2 else part for n, part in parts)
