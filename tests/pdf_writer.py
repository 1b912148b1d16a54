"""A small PDF writer for fixtures. Places are in points from the top left of a letter page."""

import hashlib
import re
import textwrap

FONTS = {
    "roman": "Times-Roman",
    "bold": "Times-Bold",
    "italic": "Times-Italic",
    "symbol": "Symbol",
}
_MARKUP = re.compile(r"(\^|_|bold|symbol)\{([^}]*)\}|((?:(?!(?:\^|_|bold|symbol)\{).)+)", re.S)
_PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
_HEIGHT = 792
_FILE_ID = b"0123456789abcdef"


class Page:
    def __init__(self):
        self.content = b""
        self.figure = b""

    def text(self, x, y, text, size=10, font="roman", turned=False):
        """`text` may hold ^{raised}, _{lowered}, bold{...} and symbol{...} parts."""
        direction = b"0 1 -1 0" if turned else b"1 0 0 1"
        self.content += b"BT %s %g %g Tm " % (direction, x, _HEIGHT - y)
        for mark, marked, plain in _MARKUP.findall(text):
            rise = {"^": 0.38, "_": -0.18}.get(mark, 0) * size
            self.content += b"/%s %g Tf %g Ts <%s> Tj " % (
                (mark if mark in FONTS else font).encode(),
                size * (0.7 if rise else 1),
                rise,
                (marked or plain).encode("cp1252").hex().encode(),
            )
        self.content += b"ET\n"
        return self

    def lines(self, x, y, lines, size=10):
        for index, line in enumerate(lines):
            self.text(x, y + 1.2 * size * index, line, size)
        return self

    def paragraph(self, x, y, text, width=95, size=10):
        return self.lines(x, y, textwrap.wrap(text, width, break_on_hyphens=False), size)

    def row(self, y, cells):
        """`cells` maps each cell's left edge to its text."""
        for x, text in cells.items():
            self.text(x, y, text)
        return self

    def rule(self, left, right, y):
        self.content += b"%g %g %g 0.5 re f\n" % (left, _HEIGHT - y, right - left)
        return self

    def embed(self, other):
        """Show the top 100 points of another page as a figure."""
        self.figure = other.content
        self.content += b"/figure Do\n"
        return self


def write_pdf(pages, *, password=None):
    """With a password, even an empty one, the file is encrypted and forbids copying."""
    key, encryption = _encryption(password.encode()) if password is not None else (None, b"")
    fonts = b"".join(
        b"/%s <</Type/Font/Subtype/Type1/BaseFont/%s%s>>"
        % (name.encode(), base.encode(), b"/Encoding/WinAnsiEncoding" * (name != "symbol"))
        for name, base in FONTS.items()
    )
    kids = b" ".join(b"%d 0 R" % (4 + 3 * index) for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 612 792]>>" % (len(pages), kids),
        b"<<%s>>" % fonts,
    ]
    for page in pages:
        number = len(objects) + 1
        objects += [
            b"<</Type/Page/Parent 2 0 R/Contents %d 0 R" % (number + 1)
            + b"/Resources<</Font 3 0 R/XObject<</figure %d 0 R>>>>>>" % (number + 2),
            _stream(b"", page.content, key, number + 1),
            _stream(b"/Subtype/Form/BBox[0 692 612 792]", page.figure, key, number + 2),
        ]
    return _file(objects, encryption)


def _stream(entries, content, key, number):
    if key:
        content = _rc4(_md5(key + number.to_bytes(3, "little") + b"\0\0")[:10], content)
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries, len(content), content)


def _file(objects, encryption):
    body, index = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, content in enumerate(objects, 1):
        index += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    trailer = b"<</Size %d/Root 1 0 R/ID[(%s)(%s)]%s>>" % (size, _FILE_ID, _FILE_ID, encryption)
    ending = b"xref\n0 %d\n%strailer%s\nstartxref\n%d\n%%%%EOF\n" % (
        size,
        index,
        trailer,
        len(body),
    )
    return bytes(body + ending)


def _encryption(password):
    """The standard security handler's revision 2, with a 40-bit key."""
    padded, permissions = (password + _PADDING)[:32], -64
    owner = _rc4(_md5((b"owner" + _PADDING)[:32])[:5], padded)
    key = _md5(padded + owner + permissions.to_bytes(4, "little", signed=True) + _FILE_ID)[:5]
    entries = (permissions, owner.hex().encode(), _rc4(key, _PADDING).hex().encode())
    return key, b"/Encrypt<</Filter/Standard/V 1/R 2/P %d/O<%s>/U<%s>>>" % entries


def _md5(data):
    return hashlib.md5(data, usedforsecurity=False).digest()


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    output, j = bytearray(), 0
    for index, byte in enumerate(data, 1):
        i = index % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        output.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(output)
