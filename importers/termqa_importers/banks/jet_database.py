"""Reads the text and whole numbers in a table of an Access database, which a .sdltb file is.

The format is Jet 4: pages of 4,096 bytes, each of which is a table's definition or some rows.
"""

import struct
from collections.abc import Iterator
from typing import IO, NamedTuple

_PAGE = 4096
_SIGNATURES = (b"Standard Jet DB\0", b"Standard ACE DB\0")
_CATALOGUE_PAGE = 2
_ROWS, _DEFINITION = 1, 2
_INTEGER, _LONG, _MEMO = 3, 4, 12
# The flags on a row's offset. A row that outgrew its page leaves the address of its new place.
_DELETED, _MOVED, _OFFSET = 0x8000, 0x4000, 0x1FFF
_INLINE, _ONE_PAGE, _LENGTH = 0x80000000, 0x40000000, 0x3FFFFFFF
_LOCAL_TABLE = 1
_MOST_MOVES = 100


class DamagedError(Exception):
    """The file is no Access database, or is cut short or encrypted."""


class _Column(NamedTuple):
    kind: int
    number: int
    is_fixed: bool
    # Its offset among the fixed columns, or its rank among the others.
    place: int


def is_database(start: bytes) -> bool:
    return start[4:20] in _SIGNATURES


class Database:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def rows(self, table: str, *columns: str) -> Iterator[list[str | int | None]]:
        """Give some columns of each row. Names are in small letters."""
        try:
            start = self._page(0)
            # Version 0 is that of Access 97, which no MultiTerm with .sdltb files writes.
            if not (is_database(start) and start[20]):
                raise DamagedError
            objects = self._rows(_CATALOGUE_PAGE, ("name", "type", "id"))
            pages = {str(n).lower(): page for n, kind, page in objects if kind == _LOCAL_TABLE}
            yield from self._rows(int(pages[table] or 0) & 0xFFFFFF, columns)
        except (struct.error, LookupError, ValueError):
            raise DamagedError from None

    def _page(self, number: int, kind: int | None = None) -> bytes:
        self._file.seek(number * _PAGE)
        page = self._file.read(_PAGE)
        if len(page) < _PAGE or kind not in (None, page[0]):
            raise DamagedError
        return page

    def _rows(self, table: int, names: tuple[str, ...]) -> Iterator[list[str | int | None]]:
        definition = self._definition(table)
        columns = _columns(definition)
        wanted = [columns[name] for name in names]
        for number in self._used_pages(self._row_at(_number(definition, 55, 4))):
            page = self._page(number)
            is_its_own = page[0] == _ROWS and _number(page, 4, 4) == table
            for index in range(_number(page, 12, 2) if is_its_own else 0):
                if not _number(page, 14 + 2 * index, 2) & _DELETED:
                    row = self._row_at(number << 8 | index)
                    yield [self._value(row, column) for column in wanted]

    def _definition(self, number: int) -> bytes:
        pages: dict[int, bytes] = {}
        while number and number not in pages:
            page = self._page(number, _DEFINITION)
            pages[number] = page[8:] if pages else page
            number = _number(page, 4, 4)
        return b"".join(pages.values())

    def _used_pages(self, usage: bytes) -> Iterator[int]:
        """Read a table's map of its pages: a bit for each, in the map or on the pages it lists."""
        if usage[0] == 0:
            yield from _set_bits(usage[5:], _number(usage, 1, 4))
            return
        for rank in range((len(usage) - 1) // 4):
            if number := _number(usage, 1 + 4 * rank, 4):
                yield from _set_bits(self._page(number)[4:], rank * (_PAGE - 4) * 8)

    def _row_at(self, address: int) -> bytes:
        """Get a row by its page's number and, in the lowest byte, its own."""
        for _ in range(_MOST_MOVES):
            page, index = self._page(address >> 8, _ROWS), address & 0xFF
            offset = _number(page, 14 + 2 * index, 2)
            end = _number(page, 12 + 2 * index, 2) & _OFFSET if index else _PAGE
            row = page[offset & _OFFSET : end]
            if not offset & _MOVED:
                return row
            address = _number(row, 0, 4)
        raise DamagedError

    def _value(self, row: bytes, column: _Column) -> str | int | None:
        """A row has its fixed values, the others, their offsets backwards, and a bit for each."""
        count = _number(row, 0, 2)
        mask = len(row) - (count + 7) // 8
        if column.number >= count or not row[mask + column.number // 8] >> column.number % 8 & 1:
            return None
        if column.is_fixed:
            data = row[2 + column.place :]
        else:
            start, end = (_number(row, mask - 4 - 2 * (column.place + n), 2) for n in (0, 1))
            data = row[start:end]
        if column.kind in (_INTEGER, _LONG):
            return _number(data, 0, 2 if column.kind == _INTEGER else 4)
        return _text(self._memo(data) if column.kind == _MEMO else data)

    def _memo(self, field: bytes) -> bytes:
        """A long text lies in its row, in one other row, or in a chain of them."""
        flags, address = _number(field, 0, 4), _number(field, 4, 4)
        if flags & _INLINE:
            return field[12:]
        if flags & _ONE_PAGE:
            return self._row_at(address)[: flags & _LENGTH]
        parts: dict[int, bytes] = {}
        while address and address not in parts:
            row = self._row_at(address)
            parts[address], address = row[4:], _number(row, 0, 4)
        return b"".join(parts.values())[: flags & _LENGTH]


def _number(data: bytes, offset: int, size: int) -> int:
    return int(struct.unpack_from("<H" if size == 2 else "<I", data, offset)[0])


def _set_bits(bits: bytes, first: int) -> Iterator[int]:
    for index, byte in enumerate(bits):
        yield from (first + 8 * index + bit for bit in range(8) if byte >> bit & 1)


def _columns(definition: bytes) -> dict[str, _Column]:
    """After 12 bytes for each index come 25 for each column, and then the columns' names."""
    count, start = _number(definition, 45, 2), 63 + 12 * _number(definition, 51, 4)
    columns, offset = {}, start + 25 * count
    for at in range(start, start + 25 * count, 25):
        end = offset + 2 + _number(definition, offset, 2)
        name, offset = definition[offset + 2 : end].decode("utf-16-le").lower(), end
        is_fixed = bool(definition[at + 15] & 1)
        place = _number(definition, at + (21 if is_fixed else 7), 2)
        columns[name] = _Column(definition[at], _number(definition, at + 5, 2), is_fixed, place)
    return columns


def _text(data: bytes) -> str:
    """Decode UTF-16, which may be packed: a zero byte switches between one byte and two."""
    if not data.startswith(b"\xff\xfe"):
        return data.decode("utf-16-le")
    wide, offset, is_packed = bytearray(), 2, True
    while offset < len(data):
        if not data[offset]:
            offset, is_packed = offset + 1, not is_packed
        elif is_packed:
            end = data.find(0, offset) % (len(data) + 1)
            wide += data[offset:end].decode("latin-1").encode("utf-16-le")
            offset = end
        else:
            wide += data[offset : offset + 2]
            offset += 2
    return wide.decode("utf-16-le")
