from scripts.generate_types import generate


def test_the_pages_types_are_those_of_the_python_code():
    stale = [str(path) for path, text in generate().items() if path.read_text() != text]
    assert stale == [], "run `python scripts/generate_types.py`"
