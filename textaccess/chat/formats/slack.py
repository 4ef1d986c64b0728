"""Slack's export: one day's file, a channel's folder, the whole folder, or its zip."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from textaccess.chat.dates import iso_time
from textaccess.chat.formats.base import JsonFormat, Post, Reading, text_of
from textaccess.chat.message import Message
from textaccess.errors import DataError
from textaccess.io.json_stream import json_values
from textaccess.io.lines import narrow_chunks
from textaccess.io.sources import CHUNK_BYTES, check_unpacked_size

if TYPE_CHECKING:
    import zipfile

Folder: TypeAlias = "Path | zipfile.Path"

_DAY_FILE = re.compile(r"\d{4}-\d\d-\d\d\.json")
_USER_FILES = ("users.json", "org_users.json")
_POSTS = (None, "bot_message", "thread_broadcast", "reply_broadcast", "me_message", "file_share", "file_comment")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_ITEMS = frozenset({"item"})


def is_export(folder: Path) -> bool:
    """Whether this is an export's top folder, or one channel's folder inside an export."""
    return bool(
        _user_files(folder) or (folder / "channels.json").is_file() or (_user_files(folder.parent) and _days(folder))
    )


def read_folder(folder: Folder, reading: Reading) -> Iterator[Post]:
    names = _user_names(folder) or (_user_names(folder.parent) if isinstance(folder, Path) else {})
    inner = sorted((each for each in folder.iterdir() if each.is_dir()), key=lambda each: each.name)
    for channel in inner if not _days(folder) else [folder]:
        for day in _days(channel):
            for _, record in _values(day):
                yield _post(record, names)._replace(channel=None if channel is folder else channel.name)


def read_zip(file: IO[bytes], reading: Reading) -> Iterator[Post]:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            archive.filename = reading.name  # errors name its members by this
            members = archive.infolist()
            check_unpacked_size(
                sum(each.file_size for each in members), sum(each.compress_size for each in members), reading.name
            )
            top = zipfile.Path(archive)
            # An export that was unpacked and zipped again lies one folder down.
            folders = [top, *(each for each in top.iterdir() if each.is_dir())]
            export = next(
                (each for each in folders if any(_days(inner) for inner in each.iterdir() if inner.is_dir())), None
            )
            if export is None:
                raise DataError(f"{reading.name} is a zip file but no Slack export; unpack it and name the chat's file")
            yield from read_folder(export, reading)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise DataError(f"cannot read the zip file {reading.name}: {error}") from error


def _read_day(values: Iterable[tuple[str, Any]], reading: Reading) -> Iterator[Post]:
    folder = Path(reading.name).absolute().parent
    names = _user_names(folder.parent) or _user_names(folder) if Path(reading.name).is_file() else {}
    return (_post(record, names) for _, record in values)


def _days(folder: Folder) -> list[Folder]:
    return sorted((each for each in folder.iterdir() if _DAY_FILE.fullmatch(each.name)), key=lambda each: each.name)


def _user_files(folder: Folder) -> list[Folder]:
    return [folder / name for name in _USER_FILES if (folder / name).is_file()]


def _values(file: Folder) -> Iterator[tuple[str, Any]]:
    with file.open("rb") as stream:
        yield from json_values(
            narrow_chunks(iter(partial(stream.read, CHUNK_BYTES), b""), str(file)), _ITEMS, str(file)
        )


def _user_names(folder: Folder) -> dict[str, str]:
    users = (user for file in _user_files(folder) for _, user in _values(file))
    return {key: name for user in users if (key := text_of(user, "id")) and (name := _name(user, "profile"))}


def _name(record: Any, profile: str) -> str | None:
    places = ((profile, "display_name"), (profile, "real_name"), ("real_name",), ("name",), (profile, "name"))
    return next(filter(None, (text_of(record, *place) for place in places)), None)


def _post(record: Any, names: dict[str, str]) -> Post:
    subtype, user = text_of(record, "subtype"), text_of(record, "user") or text_of(record, "bot_id")
    own_name = _name(record, "user_profile") or text_of(record, "username") or text_of(record, "bot_profile", "name")
    if user and own_name and not text_of(record, "bot_id"):
        names.setdefault(user, own_name)
    message = Message(
        text=_plain(text_of(record, "text") or "", names),
        speaker=names.get(user or "") or own_name or user,
        speaker_id=user,
        time=iso_time(text_of(record, "ts")),
        kind="event" if subtype not in _POSTS else "action" if subtype == "me_message" else "message",
        message_id=text_of(record, "ts"),
    )
    return Post(message, under=text_of(record, "thread_ts"))


def _plain(text: str, names: dict[str, str]) -> str:
    def spelled(match: re.Match[str]) -> str:
        sign, target, label = match.groups()
        if sign == "@":
            return f"@{names.get(target) or label or target}"
        if sign:
            return "#" + (label or target) if sign == "#" else label or f"@{target}"
        return f"{label} ({target})" if label and label not in target else target

    # Entities go last, so that what they spell is never read as markup.
    return _MARKUP.sub(spelled, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


FORMAT = JsonFormat("slack", r'(?s)^\s*\[(?=.*"ts"\s*:\s*"\d+\.\d+")(?=.*"(?:type|user)"\s*:)', _ITEMS, _read_day)
