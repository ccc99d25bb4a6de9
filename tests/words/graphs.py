"""Word graphs for tests, written from the formats' descriptions."""

import struct


def _nodes(words):
    """(letter, ends a word, last sibling, first child), with node 0 as the root."""
    nodes = [["", False, True, 1]]

    def add(endings):
        letters, first = sorted({word[0] for word in endings if word}), len(nodes)
        nodes.extend([letter, letter in endings, letter == letters[-1], 0] for letter in letters)
        for index, letter in enumerate(letters, first):
            if rest := {word[1:] for word in endings if word[:1] == letter} - {""}:
                nodes[index][3] = add(rest)
        return first

    add(set(words))
    return nodes


def kwg(words, letters):
    bits = [
        (letters.find(c) + 1 if c else 0) << 24 | end << 23 | last << 22 | child
        for c, end, last, child in _nodes(words)
    ]
    return struct.pack(f"<{len(bits)}I", *bits)


def dawg(words, letters):
    head = (
        b"\1"
        + bytes(16)
        + len(words).to_bytes(3, "big")
        + bytes([len(letters)])
        + "".join(c + " " for c in letters).encode()
    )
    return head + b"".join(
        child.to_bytes(3, "big") + bytes([letters.find(c) | last << 6, 0, 0, end])
        for c, end, last, child in _nodes(words)
    )
