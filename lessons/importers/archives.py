"""Zip files, read into memory within limits. Nothing is written to disk."""

import re
import stat
import unicodedata
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lessons.errors import PictusError

from .limits import MAX_UNPACKED, check_upload

MAX_FILES = 10_000
ENCRYPTED, NAME_IS_UTF8 = 0x1, 0x800
LEFT_BY_SYSTEMS = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".ipynb_checkpoints"}


def unpack(name: str, data: bytes) -> dict[str, bytes]:
    """A zip's files by their paths, without folders, links, or what an operating system left in it."""
    check_upload(name, data)
    if data.count(b"PK\x01\x02") > 2 * MAX_FILES:
        raise _too_many(name)
    try:
        with ZipFile(BytesIO(data)) as archive:
            entries = {_path(name, entry): entry for entry in archive.infolist()}
            wanted = {path: entry for path, entry in entries.items() if _is_content(path, entry)}
            _check(name, list(wanted.values()))
            # Asking for the declared size stops an entry that lies about it from unpacking further.
            return {path: archive.open(entry).read(entry.file_size + 1) for path, entry in wanted.items()}
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        ValueError,
        NotImplementedError,
        OverflowError,
    ) as error:
        raise PictusError("damaged_file", f"{name} is damaged, and cannot be unpacked.") from error


def _too_many(name: str) -> PictusError:
    return PictusError("too_large", f"{name} holds more than {MAX_FILES:,} files.")


def _path(name: str, entry: ZipInfo) -> str:
    path = entry.filename
    if not entry.flag_bits & NAME_IS_UTF8:
        # macOS and Linux write UTF-8 without saying so.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    path = unicodedata.normalize("NFC", path.replace("\\", "/"))
    if re.match("/|[A-Za-z]:/", path) or ".." in path.split("/"):
        raise PictusError("unsafe_path", f"{name} holds a path that leaves its folder: {path[:100]!r}.")
    return str(PurePosixPath(path))


def _is_content(path: str, entry: ZipInfo) -> bool:
    is_folder = entry.filename.endswith(("/", "\\")) or path == "."
    is_clutter = LEFT_BY_SYSTEMS.intersection(path.split("/")) or path.rpartition("/")[2].startswith(
        ("._", "~$")
    )
    return not (is_folder or is_clutter or stat.S_ISLNK(entry.external_attr >> 16))


def _check(name: str, entries: list[ZipInfo]) -> None:
    if not entries:
        raise PictusError("empty_file", f"{name} is empty: it holds no files.")
    if len(entries) > MAX_FILES:
        raise _too_many(name)
    if any(entry.flag_bits & ENCRYPTED for entry in entries):
        raise PictusError("encrypted_file", f"{name} is encrypted; save it again without a password.")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED:
        raise PictusError("too_large", f"{name} is over the limit of 200 MB when unpacked.")
    # Python unpacks bzip2 and LZMA with no bound on the result.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise PictusError(
            "unknown_format", f"{name} uses an unusual compression; save it as an ordinary zip."
        )
