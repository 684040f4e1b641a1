"""A set of recordings, and how to go through them."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from gazeplug.core.errors import FileError, InputError, require
from gazeplug.core.progress import Progress, quietly
from gazeplug.importance.rules.syntax import suggestion
from gazeplug.recording.folders import find_recordings, refuse_copies
from gazeplug.recording.reader import Recording
from gazeplug.study.conditions.attributes import column_of, read_attributes
from gazeplug.study.fixations import cache as kept
from gazeplug.study.fixations.choices import Choices
from gazeplug.study.fixations.objects import FixationOptions
from gazeplug.study.fixations.spans import Cut, check_cut
from gazeplug.study.parallel import each

Name = str | os.PathLike[str]
Task = TypeVar("Task")
Result = TypeVar("Result")

_QUICK_BYTES = 25e6


class Labels(NamedTuple):
    """A recording's file as the user named it, its attributes, and its level of `by`: `None` by phase."""

    file: str
    attributes: dict[str, str]
    level: str | None


class Study:
    """The options that `learn`, `evaluate`, `tables` and `report` share.

    Args:
        recordings: files, and folders to search for them.
        fixations: how fixations are found.
        participants: a CSV file with a `participant` column, whose other columns are attributes.
        by: the attribute whose levels are compared, or "phase".
        phases: the only ones to keep. In their names, and in those of marks, `*` stands for any text.
        between: the marks that begin and end each window to keep.
        exclude: participants or files to leave out.
        jobs: processes to use; 0 for one a core, where there is enough work to be worth starting them.
        scheduler: the address of a Dask scheduler whose workers see the recordings at the same paths.
        cache: whether to keep what was read in a folder beside the recordings.
        progress: wraps the results as `progress(items, description, total)`.
    """

    def __init__(
        self,
        recordings: Name | Iterable[Name],
        *,
        fixations: FixationOptions | None = None,
        participants: Name | None = None,
        by: str | None = None,
        phases: str | Iterable[str] = (),
        between: tuple[str, str] | None = None,
        exclude: Name | Iterable[Name] = (),
        jobs: int = 1,
        scheduler: str | None = None,
        cache: bool = True,
        progress: Progress = quietly,
    ) -> None:
        require("scipy", "study")
        found = find_recordings(_listed(recordings))
        self.paths = _without(found, set(map(str, _listed(exclude))))
        refuse_copies(self.paths)
        self.fixations, self.cache = fixations or FixationOptions(), cache
        whose = {path: name for path in self.paths if participants and (name := _participant(path))}
        self._attributes = read_attributes(participants, whose) if participants else {}
        self.by = None if by is None else column_of(by, self._attributes)
        if between is not None and (isinstance(between, str) or len(between) != 2):
            raise InputError(f"between is {between!r}; it must be two names of marks, a start and an end.")
        if phases or between or self.by == "phase":
            cut = Cut(tuple(map(str, _listed(phases))), between and (str(between[0]), str(between[1])))
            check_cut(self.paths, cut)
            self.fixations = self.fixations._replace(cut=cut)
        self._jobs, self._scheduler, self._progress = jobs, scheduler, progress
        if cache:
            for folder in {path.parent for path in found}:
                kept.prune(folder)

    def labels(self) -> list[Labels]:
        """Those of each of `paths`."""
        return [
            Labels(str(path), own, None if self.by == "phase" else own.get(self.by or "", ""))
            for path in self.paths
            for own in [self._attributes.get(path, {})]
        ]

    def map(
        self, function: Callable[[Choices, Task], Result], tasks: Iterable[Task], description: str
    ) -> Iterator[Result]:
        """As `visit`, with each recording's choices in place of its path."""
        on_choices = partial(_on_choices, function, self.fixations, self.cache)
        return self.visit(on_choices, tasks, description, cached=self.cache)

    def visit(
        self,
        function: Callable[[Path, Task], Result],
        tasks: Iterable[Task],
        description: str,
        *,
        cached: bool = False,
    ) -> Iterator[Result]:
        """Yield `function(path, task)` for each recording and its task. Damage is raised at the end.

        `cached` says that `function` reads from the cache, and so may be too quick to be worth a process.
        """
        jobs = 1 if self._jobs == 0 and self._is_quick(cached) else self._jobs
        work = zip((path.absolute() for path in self.paths), tasks, strict=False)
        results = each(partial(_attempt, function), work, jobs, self._scheduler)
        faults = []
        for result in self._progress(results, description, len(self.paths)):
            if isinstance(result, FileError):
                faults.append(str(result))
            elif not faults:
                yield result
        if faults:
            count = f"{len(faults)} of {len(self.paths)} recordings cannot be used"
            advice = [f"{count}. To go on without one, use --exclude FILE."] if len(self.paths) > 1 else []
            raise FileError("\n  ".join(advice + faults))

    def _is_quick(self, cached: bool) -> bool:
        """Whether starting processes would take longer than they save."""
        sizes = [kept.bytes_to_read(path, self.fixations, cached) for path in self.paths]
        return sum(sizes) - max(sizes) < _QUICK_BYTES


def _attempt(function: Callable[[Path, Task], Result], work: tuple[Path, Task]) -> Result | FileError:
    """Damage is returned, so that one run can name every damaged file."""
    try:
        return function(*work)
    except FileError as error:
        return error


def _on_choices(
    function: Callable[[Choices, Task], Result],
    fixations: FixationOptions,
    cached: bool,
    path: Path,
    task: Task,
) -> Result:
    return function(kept.read_choices(path, fixations, cached), task)


def _listed(names: Name | Iterable[Name]) -> Iterable[Name]:
    return [names] if isinstance(names, str | os.PathLike) else names


def _without(paths: Sequence[Path], excluded: set[str]) -> list[Path]:
    if not excluded:
        return list(paths)
    files = {os.path.abspath(name): name for name in excluded}
    names = {
        path: {path.name, path.stem, _participant(path), files.get(os.path.abspath(path), "")}
        for path in paths
    }
    known = set().union(*names.values()) - {""}
    if unknown := sorted(excluded - known):
        problem = f"{unknown[0]!r} cannot be excluded: no participant or recording has that name."
        raise InputError(problem + suggestion(unknown[0], known))
    if not (left := [path for path in paths if names[path].isdisjoint(excluded)]):
        raise InputError("Every recording is excluded. Exclude fewer.")
    return left


def _participant(path: Path) -> str:
    try:
        with Recording(path) as recording:
            return recording.participant
    except FileError:
        return ""  # unless it is excluded by its file's name, `map` names it
