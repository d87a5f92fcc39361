"""Damages saved states and uses whatever still loads: `python -m tests.state.fuzz 100000`.

Most damage comes with a fresh checksum, so that it reaches the compiled code behind it.
"""

import base64
import contextlib
import faulthandler
import json
import random
import resource
import struct
import sys
import warnings
import zlib

import priorstream as ps
from tests.state.specimens import exercise, specimens

NUMBERS = [0, -1, 1, 0.5, 7, 1e-320, 1e9, 2**31, -(2**63), 1e18, 10**400, 1e308, -1e308]
ODDITIES = [
    *NUMBERS,
    None,
    True,
    "",
    "1m",
    [],
    {},
    [[]],
    *({"$float": text} for text in ("nan", "inf", "-inf")),
]


def places(node):
    for key in (
        range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else []
    ):
        yield node, key
        yield from places(node[key])


def signed(content):
    text = json.dumps(content, separators=(",", ":"))
    return json.dumps(
        {
            "format": "priorstream",
            "version": 2,
            "crc32": zlib.crc32(text.encode()),
            "content": content,
        }
    )


def damaged(text, rng):
    if rng.random() < 0.1:
        at = rng.randrange(len(text))
        return (
            text[:at]
            + rng.choice(["", "\0", "9", '"', "[" * 5000])
            + rng.choice(["", text[at + 1 :]])
        )
    content = json.loads(text)["content"]
    for _ in range(rng.randint(1, 2)):
        everywhere = list(places(content))
        if not everywhere:
            break
        parent, key = rng.choice(everywhere)
        arrays = [p[k] for p, k in everywhere if k == "$array" and is_array(p[k])]
        if arrays and rng.random() < 0.5:
            scramble(rng.choice(arrays), rng)
        elif rng.random() < 0.15:
            del parent[key]
        else:
            donor, other = rng.choice(everywhere)
            parent[key] = json.loads(json.dumps(rng.choice([donor[other], *ODDITIES])))
    return signed(content)


def is_array(entry):
    return (
        isinstance(entry, list)
        and len(entry) == 2
        and isinstance(entry[1], str)
        and len(entry[1]) > 30
    )


def scramble(entry, rng):
    cells = bytearray(base64.b64decode(entry[1]))
    for _ in range(rng.choice([1, 3, 300])):
        number = rng.choice(
            [*NUMBERS[:10], 1e308, -1e308, float("nan"), float("inf"), float("-inf")]
        )
        struct.pack_into("<d", cells, 8 * rng.randrange(len(cells) // 8), number)
    entry[1] = base64.b64encode(cells).decode()


def fuzz(count, seed=0):
    """How many damaged states were refused. Loading may raise nothing but ValueError."""
    rng, refused = random.Random(seed), 0
    texts = [ps.dumps(specimen) for specimen in specimens().values()]
    for _ in range(count):
        text = damaged(rng.choice(texts), rng)
        faulthandler.dump_traceback_later(10, exit=True)
        try:
            restored = ps.loads(text)
        except ValueError:
            refused += 1
            continue
        with contextlib.suppress(
            ValueError, TypeError, ArithmeticError, LookupError, AttributeError
        ):
            exercise(restored)
    faulthandler.cancel_dump_traceback_later()
    return refused


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    faulthandler.enable()
    if "--no-memory-cap" not in sys.argv:  # AddressSanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
    print(
        f"{fuzz(int(sys.argv[1])):,} of {int(sys.argv[1]):,} were refused, and none crashed or hung"
    )
