"""From Python 3.14 on, a class's own names hide others in the annotations of its fields."""

import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def hidden_names(cls):
    fields = [node for node in cls.body if isinstance(node, ast.AnnAssign)]
    own = {field.target.id for field in fields}
    own |= {n.name for n in cls.body if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)}
    used = {n.id for field in fields for n in ast.walk(field.annotation) if isinstance(n, ast.Name)}
    return own & used


def test_no_fields_type_uses_a_name_that_its_class_also_has():
    clashes = [
        (file.name, node.name, name)
        for folder in ("src", "examples")
        for file in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.ClassDef)
        for name in hidden_names(node)
    ]
    assert clashes == []
