"""An export is a tenth of its size once compressed, so it is never kept in any other form."""

from contextlib import suppress
from gzip import GzipFile
from tempfile import TemporaryFile
from typing import IO

from webapp.history.scratch import needing_space


class PackedFile:
    """A temporary file that compresses what is written to it."""

    def __init__(self) -> None:
        with needing_space():
            self._file = TemporaryFile()  # noqa: SIM115
            self._packing = GzipFile(fileobj=self._file, mode="wb", compresslevel=1)

    def write(self, data: bytes) -> int:
        with needing_space():
            return self._packing.write(data)

    def seek(self, place: int) -> int:
        """End the writing, as a form's parser does in this way."""
        with needing_space():
            self._packing.close()
            return self._file.seek(place)

    @property
    def compressed(self) -> IO[bytes]:
        self.seek(0)
        return self._file

    def close(self) -> None:
        with suppress(OSError), self._file:
            self._packing.close()
