#!/usr/bin/python3
"""Rewrites grammar/shapes.lexicon: the marks by which icons with no name are known."""

import functools
import operator
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "bench/accuracy"))
import outside  # noqa: E402

GRAMMAR = outside.REPOSITORY / "agent/resolve/grammar"
SETS = {"@mui/icons-material@7.3.2": "esm/*.js", "@element-plus/icons-svg@2.3.2": "*.svg",
        "heroicons@2.2.0": "*/*/*.svg", "@radix-ui/react-icons@1.3.2": "dist/react-icons.esm.js"}
HEAD = """# What a nameless icon stands for, by the marks of its paths joined with exclusive or.
# tests/tools/record_shapes.py writes this from the [icons] list and these sets: Material, Element
# Plus, Heroicons and Radix.

[shapes]
"""


def mark_of(path):
    """As shapeOf() in the page script."""
    mark = 0x811C9DC5
    for digit in re.sub(r"\D", "", path).encode():
        mark = (mark ^ digit) * 0x01000193 & 0xFFFFFFFF
    return mark


def meanings():
    icons = (GRAMMAR / "meaning.lexicon").read_text().split("[icons]\n")[1].split("\n\n")[0]
    return {name: meaning for meaning, names in re.findall(r"^(\w+):((?: +\w+|\n(?= ))+)", icons,
                                                           re.M) for name in names.split()}


def icons_in(file):
    """Yields each icon's name and source."""
    source = file.read_text()
    parts = re.split(r"^var (\w+)Icon = ", source, flags=re.M)
    yield from zip(parts[1::2], parts[2::2]) if len(parts) > 1 else [(file.stem, source)]


def key_of(name):
    words = re.findall("[A-Z]?[a-z]+", name)
    return "_".join(word.lower() for word in words
                    if word.lower() not in ("outlined", "rounded", "filled"))


def main():
    known, shapes = meanings(), defaultdict(set)
    for package, pattern in SETS.items():
        for file in (outside.node_modules(package) / package.rsplit("@", 1)[0]).glob(pattern):
            for name, source in icons_in(file):
                # Material's "Remove" is a minus.
                meaning = "minus" if key_of(name) == "remove" else known.get(key_of(name))
                paths = re.findall(r'\bd(?:=|: )"([^"]+)"', source)
                if meaning and paths:
                    shapes[functools.reduce(operator.xor, map(mark_of, paths))].add(meaning)
    lines = defaultdict(list)
    for mark, (meaning, *others) in sorted(shapes.items()):
        if not others:
            lines[meaning].append(f"{mark:x}")
    (GRAMMAR / "shapes.lexicon").write_text(HEAD + "".join(
        textwrap.fill(f"{meaning}: {' '.join(marks)}", 100, subsequent_indent="    ") + "\n"
        for meaning, marks in sorted(lines.items())))


if __name__ == "__main__":
    main()
