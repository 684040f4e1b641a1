"""What a client has said of its objects."""

import math
from dataclasses import replace
from typing import Any

from gazeplug.core.errors import InputError
from gazeplug.core.focus import Focus
from gazeplug.hook import GazeHook
from gazeplug.recording.recorder import Recorder
from gazeplug.rest import RestButton
from gazeplug.service.scene import MAX_KEY, BadObjects, checked_key

MAX_OBJECTS, MAX_NAMES = 20_000, 64
"""Objects that have settings; tags on one object, and names of properties on all."""
_SETTINGS = {"tags", "background", "properties", "dwell", "repeat", "certainty", "wakes", "rests", "name"}


class TooMuch(InputError):
    """A limit was passed for which the client is disconnected."""


class Descriptions:
    def __init__(self, hook: GazeHook, recorder: Recorder | None) -> None:
        self._hook = hook
        self._recorder = recorder
        self._properties: set[str] = set()
        self._rest_buttons: dict[object, RestButton] = {}
        self._refused: set[object] = set()

    def take(self, rows: Any) -> None:
        """An object whose settings are not valid never fires. That raises, once the others have theirs."""
        if not (isinstance(rows, list) and all(type(row) is list and len(row) == 2 for row in rows)):
            raise InputError("objects must be a list of [key, settings].")
        faults = []
        for key, settings in rows:
            try:
                self._describe(checked_key(key), settings)
            except (InputError, TypeError, OverflowError) as error:
                faults.append((key, str(error)))
                self._disable(key)
        if len(self._hook.objects) > MAX_OBJECTS:
            raise TooMuch(f"More than {MAX_OBJECTS:,} objects have settings. Remove those that are gone.")
        if faults:
            raise BadObjects(faults)

    def update(self, focus: Focus) -> Focus:
        """Work the rest buttons. Gives `focus` without blinks on objects whose settings were refused."""
        for button in self._rest_buttons.values():
            button.update(focus)
        events = tuple(
            each for each in focus.events if each.kind != "blink" or each.target not in self._refused
        )
        return focus if events == focus.events else replace(focus, events=events)

    def _describe(self, key: str | int | None, settings: Any) -> None:
        objects = self._hook.objects
        if isinstance(settings, dict) and settings.keys() == {"properties"}:
            self._note_properties(settings)
            objects.update(key, **settings)
            return
        self._rest_buttons.pop(key, None)
        self._refused.discard(key)
        if settings is None:
            objects.remove(key)
            return
        if not isinstance(settings, dict):
            raise InputError("Its settings must be a JSON object, or null.")
        if unknown := settings.keys() - _SETTINGS:
            raise InputError(f"An object has no setting {min(unknown)!r:.80}. It has: {sorted(_SETTINGS)}.")
        self._note_properties(settings)
        name = settings.pop("name", None)
        if name is not None and not (isinstance(name, str) and len(name) <= MAX_KEY):
            raise InputError(f"Its name must be a string of up to {MAX_KEY} letters.")
        if settings.get("dwell") == "never":
            settings["dwell"] = math.inf
        rests = settings.pop("rests", False)
        objects.add(key, **settings)
        if rests and settings.get("dwell") != math.inf:
            self._rest_buttons[key] = RestButton(self._hook, key)
        if name and self._recorder:
            self._recorder.name(objects.id_of(key), name)

    def _note_properties(self, settings: dict[str, Any]) -> None:
        names = self._properties | set(settings.get("properties") or ())
        tags = settings.get("tags")
        if len(names) > MAX_NAMES or (isinstance(tags, list) and len(tags) > MAX_NAMES):
            raise InputError(f"The limit is {MAX_NAMES} tags on an object, and as many names of properties.")
        self._properties = names

    def _disable(self, key: object) -> None:
        try:
            self._hook.objects.add(checked_key(key), dwell=math.inf)
            self._refused.add(key)
        except InputError:
            return  # no shape can have such a key either
