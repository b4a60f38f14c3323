"""Facts drawn from one file, kept between runs for as long as its content stays the same."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Raw, msgpack

from memlint.memory.document import Document
from memlint.state.cache import Cache, code_stamp, decode_path, encode_path

if TYPE_CHECKING:
    from memlint.memory.workers import Workers

T = TypeVar("T")
_WORTH_FORKING = 300_000  # bytes of text
_Rows = dict[bytes, tuple[bytes, Raw]]  # path -> the file's digest, and the encoded result
_ENCODER = msgpack.Encoder(enc_hook=encode_path)


class Extractor(Generic[T]):
    def __init__(
        self, function: Callable[[Document], T], result: Any, name: str, stamp: Callable[[], bytes]
    ) -> None:
        self.function = function
        self.result = result
        self.name = name
        self.stamp = stamp  # changes when the function would give other results
        self.__doc__ = function.__doc__

    @cached_property
    def decoder(self) -> "msgpack.Decoder[T]":
        return msgpack.Decoder(self.result, dec_hook=decode_path)

    def __call__(self, document: Document) -> T:
        if self not in document.extracted:
            shelf = document.shelves[self]
            if stored := shelf.get(document):
                document.extracted[self] = self.decoder.decode(stored)
            else:
                document.extracted[self] = self.function(document)
                # Half a surrogate pair, from a graph or a file name, has no UTF-8 form.
                with suppress(UnicodeEncodeError):
                    shelf.put(document, _ENCODER.encode(document.extracted[self]))
        value: T = document.extracted[self]
        return value

    def prepare(self, documents: Sequence[Document]) -> None:
        """Say which documents will be asked for, so that many can be worked out on all cores."""
        if documents:
            documents[0].shelves.fill(self, documents)


def per_file(result: type[T]) -> Callable[[Callable[[Document], T]], Extractor[T]]:
    """Cache a function of one document. `result` is its return type, for msgspec.

    It may depend on the document's path, kind and content, and on nothing else: no clock, no
    settings, no other file.
    """

    def decorate(function: Callable[[Document], T]) -> Extractor[T]:
        name = f"{function.__module__}.{function.__name__}"
        return Extractor(function, result, name, lambda: code_stamp(function.__code__.co_filename))

    return decorate


class Shelf:
    """One extractor's results for every file."""

    def __init__(self, extractor: Extractor[Any], cache: Cache) -> None:
        self.stamp = extractor.stamp()
        stored = cache.load(extractor.name, tuple[bytes, _Rows])
        self.rows: _Rows = stored[1] if stored and stored[0] == self.stamp else {}
        self.changed = False

    def get(self, document: Document) -> Raw | None:
        row = self.rows.get(document.key)
        return row[1] if row and row[0] == document.digest else None

    def put(self, document: Document, encoded: bytes) -> None:
        self.rows[document.key] = (document.digest, Raw(encoded))
        self.changed = True


class Shelves(dict[Extractor[Any], Shelf]):
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.documents: Sequence[Document] = ()
        self._workers: Workers | None = None

    def __missing__(self, extractor: Extractor[Any]) -> Shelf:
        self[extractor] = Shelf(extractor, self.cache)
        return self[extractor]

    def fill(self, extractor: Extractor[Any], documents: Sequence[Document]) -> None:
        shelf = self[extractor]
        missing = {d for d in documents if extractor not in d.extracted and not shelf.get(d)}
        if not self._workers and sum(len(d.data) for d in missing) >= _WORTH_FORKING:
            from memlint.memory.workers import Workers, usable_cores

            self._workers = Workers(self._encoded, usable_cores())
        if self._workers and missing:
            numbers = [number for number, d in enumerate(self.documents) if d in missing]
            done = self._workers.run(
                extractor.name, numbers, lambda n: extractor(self.documents[n])
            )
            for number, encoded in done.items():
                shelf.put(self.documents[number], encoded)

    def _encoded(self, name: str, number: int) -> bytes | None:
        """In a worker. A failure is left for the main process to meet again, and to report."""
        with suppress(Exception):
            module, _, function = name.rpartition(".")
            known = next((extractor for extractor in self if extractor.name == name), None)
            extractor = known or getattr(import_module(module), function)
            return _ENCODER.encode(extractor(self.documents[number]))
        return None

    def save(self) -> None:
        """Write what changed, and forget the files that are gone."""
        if self._workers:
            self._workers.close()
            self._workers = None
        present = {document.key for document in self.documents}
        for extractor, shelf in self.items():
            if shelf.changed:
                rows = {path: row for path, row in shelf.rows.items() if path in present}
                self.cache.save(extractor.name, (shelf.stamp, rows))
                shelf.changed = False
