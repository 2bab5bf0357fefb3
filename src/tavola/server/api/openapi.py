"""The OpenAPI 3.1 document, made from the endpoints' types."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec

from tavola.protocol import Problem
from tavola.server.api.endpoint import MEDIA_TYPES, Endpoint


@cache
def document(endpoints: tuple[Endpoint, ...]) -> dict[str, Any]:
    named = (e.types.get(name) for e in endpoints for name in ("body", "query", "return"))
    kinds = [kind for kind in dict.fromkeys([Problem, *named]) if kind not in (None, *MEDIA_TYPES)]
    references, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    reference_of = dict(zip(kinds, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for endpoint in endpoints:
        operation = _operation(endpoint, reference_of, schemas)
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tavola", "version": version("tavola")},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(
    endpoint: Endpoint, reference_of: dict[Any, Any], schemas: dict[str, Any]
) -> dict[str, Any]:
    def content(kind: Any) -> dict[str, Any]:
        if kind in MEDIA_TYPES:
            return {"content": {MEDIA_TYPES[kind]: {"schema": {"type": "string"}}}}
        return {"content": {"application/json": {"schema": reference_of[kind]}}}

    types = endpoint.types
    operation: dict[str, Any] = {
        "operationId": endpoint.function.__name__,
        "summary": endpoint.function.__doc__,
        "parameters": [],
        "responses": {
            "200": {"description": "Done", **content(types["return"])},
            "4XX": {"description": "Refused", **content(Problem)},
            "5XX": {"description": "Failed; `retry` may be tried again", **content(Problem)},
        },
    }
    for name in re.findall(r"{(\w+)}", endpoint.path):
        in_path = {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        operation["parameters"].append(in_path)
    if "query" in types:
        query = schemas[types["query"].__name__]
        operation["parameters"] += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    if "body" in types:
        required = bool(schemas[types["body"].__name__]["required"])
        operation["requestBody"] = {"required": required, **content(types["body"])}
    if "player" in types or endpoint.is_admin:
        operation["security"] = [{"token": []}]
    elif "asker" in types:
        operation["security"] = [{"token": []}, {}]
    return operation
