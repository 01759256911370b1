"""The YAML block between two "---" lines that starts a Cooklang or Markdown file."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from platewise.formats.sources import Source

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_NESTING = 20


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Keeps every value but null as text: "1:30" stays a time, and a title "No" stays a title."""

    def construct_scalar(self, node: yaml.ScalarNode) -> Any:
        return "" if not node.style and node.value in ("null", "~") else node.value


def split(text: str, source: Source) -> tuple[dict[str, Any], str]:
    """The block's keys and values, and the text after it."""
    block = _BLOCK.match(text := text.replace("\xa0", " "))
    if not block:
        return {}, text
    try:
        _refuse_bombs(block[1], source)
        found = yaml.load(block[1], _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = mark and text.count("\n", 0, block.start(1)) + mark.line + 1
        fix = "Put quotes round a value that holds a colon, and indent with spaces"
        raise source.error("the front matter is not valid YAML", fix, line) from None
    if found and not isinstance(found, dict):
        return {}, text
    return found or {}, text[block.end() :]


def _refuse_bombs(text: str, source: Source) -> None:
    depth = 0
    for event in yaml.parse(text, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _NESTING or isinstance(event, yaml.AliasEvent):
            cause = f"the front matter uses aliases or is nested more than {_NESTING} deep"
            raise source.error(cause, "Write its values out plainly")


def write(values: Mapping[str, Any]) -> str:
    """With spaces in the keys, as Cooklang spells "prep time"."""
    spaced = {name.replace("_", " "): value for name, value in values.items()}
    return (
        f"---\n{yaml.dump(spaced, Dumper=_DUMPER, allow_unicode=True, sort_keys=False, width=1 << 20)}---\n"
    )
