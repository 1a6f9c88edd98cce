"""From what the user typed to a problem or a solution."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from judge.folders import remove_leftovers
from judge.model.check import Doctest, JsonValues
from judge.model.errors import BadInput, suggestion
from judge.model.problem import Problem
from judge.model.source import Solution
from judge.storage import layers
from judge.storage.files import MAX_DEPTH, find_spec, natural_key
from judge.storage.formats import format_of, scan
from judge.storage.found import found_folder, read_found
from judge.storage.icpc.locate import contest_packages, is_package
from judge.storage.problems.generated import writable_testcases
from judge.storage.problems.pairs import has_cases
from judge.storage.reading import read_stored, with_own_cases
from judge.storage.sources import is_source, read_program, read_solution, source_files
from judge.storage.spelling import stored_at, stored_name, stored_path

if TYPE_CHECKING:
    from judge.storage.archives.lookup import Catalogue

_PACKAGE = Path(__file__).resolve().parents[1]
# In a checkout the problems lie beside the package. A wheel installs them in PREFIX/share/judge.
_HOMES = (_PACKAGE.parent, *(above / "share/judge" for above in _PACKAGE.parents))
BUNDLED = next((home for home in _HOMES if any(home.glob("problems/*/problem.yaml"))), _HOMES[0])


class Workspace(Struct, frozen=True, dict=True):
    root: Path | None  # None: there is no `problems/` here or above
    start: Path = Path()  # the folder that becomes a workspace where there is none
    listed: dict[str, Path] | None = None  # set by `with_folders_listed`

    @classmethod
    def around(cls, start: Path) -> "Workspace":
        start = start.absolute()
        roots = (folder for folder in (start, *start.parents) if (folder / "problems").is_dir())
        return cls(next(roots, None), start)

    @cached_property
    def catalogue(self) -> "Catalogue":
        from judge.storage.archives.lookup import Catalogue

        return Catalogue(scan)

    def problem_folders(self) -> dict[str, Path]:
        """Returns the folders by slug. A whole problem in the workspace replaces a bundled one."""
        if self.listed is not None:
            return self.listed
        folders = {
            folder.name: folder
            for root in filter(None, [BUNDLED, self.root])
            for folder in (root / "problems").iterdir()
            if folder.is_dir()
            and not folder.name.startswith((".", "__"))
            and not self._is_layer(folder)
        }
        return {slug: folders[slug] for slug in sorted(folders, key=natural_key)}

    def with_folders_listed(self) -> "Workspace":
        """Returns a copy for a command that looks up many problems. It notices no new folder."""
        return replace(self, listed=self.problem_folders())

    def _is_layer(self, folder: Path) -> bool:
        """Returns whether the folder only adds to other problems, like `boj` in problems/boj."""
        if (BUNDLED / "problems" / folder.name).is_dir():
            return folder.parents[1] != BUNDLED and not layers.is_whole_problem(folder)
        is_problem = find_spec(folder) or (folder / "cases").is_dir() or has_cases(folder)
        if is_problem or folder.name in self.catalogue.prefixes:
            return not is_problem
        is_known = folder.name.isdecimal() and self.catalogue.entry(f"boj/{folder.name}")
        return bool(is_known) and not has_cases(folder, MAX_DEPTH)

    def own_folders(self) -> list[Path]:
        """Returns the workspace's own problem folders, or the bundled ones if it has none."""
        folders = list(self.problem_folders().values())
        return [folder for folder in folders if folder.parents[1] == self.root] or folders

    def folders_in_use(self) -> list[Path]:
        """Returns its own problems and the bundled ones it has solutions to, or all if none."""
        folders = list(self.problem_folders().values())
        in_use = [
            folder
            for folder in folders
            if folder.parents[1] == self.root
            or (self.root and (self.root / "solutions" / folder.name).is_dir())
        ]
        return in_use or folders

    def as_stored(self, typed: str) -> str:
        """Returns a problem's slug or path as the disk spells it."""
        if typed.isascii():
            return typed
        slug = stored_name(typed, folders := self.problem_folders())
        return slug if slug in folders else stored_path(typed)

    def locate(self, typed: str) -> Path:
        """Finds a problem. A slug wins over a folder of that name; `./name` means the folder."""
        folders = self.problem_folders()
        typed = self.as_stored(typed)
        if typed in folders:
            self._require_one_meaning(folders[typed])
            return folders[typed]
        if typed and Path(typed).exists():
            path = Path(typed).absolute()
            if path.name in folders and self.root and path.parent == self.root / "problems":
                return folders[path.name]  # which is the bundled one, if this is a layer on it
            return self._archive_problem_at(Path(typed)) or Path(typed)
        if not is_source(Path(typed)) and (found := self.catalogue.locate(typed)):
            return found
        if is_source(Path(typed)):
            raise BadInput.saying("no such file", Path(typed))
        if os.sep in typed or "/" in typed:
            raise BadInput.saying("no such folder", Path(typed))
        raise BadInput.saying(
            "there is no problem or folder '{typed}'. {suggestion}",
            typed=typed,
            suggestion=suggestion(typed, folders),
        )

    def _require_one_meaning(self, folder: Path) -> None:
        """Refuses a folder like problems/1260 that may be a problem or cases for boj/1260."""
        id = f"boj/{folder.name}"
        if folder.name.isdecimal() and self.catalogue.entry(id) and not find_spec(folder):
            raise BadInput.saying(
                "may be a problem of your own, or cases for {id}. Give it a problem.yaml, "
                "or move it to problems/{id}.",
                folder,
                id=id,
            )

    def _archive_problem_at(self, folder: Path) -> Path | None:
        """Finds the problem for a folder with no cases, like `boj/1260` or `1260. DFS와 BFS`."""
        if not folder.is_dir():
            return None
        if not find_spec(folder) and (saved := self.catalogue.saved_in(folder)):
            return self.catalogue.locate(saved)
        if has_cases(folder) or not self.catalogue.archives:
            return None
        additions = self.root and self.root / "problems"
        if additions and folder.absolute().is_relative_to(additions):
            id = folder.absolute().relative_to(additions).as_posix()
            return self.catalogue.locate(id) if self.catalogue.entry(id) else None
        if find_spec(folder) or format_of(folder) or has_cases(folder, MAX_DEPTH):
            return None
        from judge.storage.archives.file_names import archive_id

        named = archive_id(folder, self.catalogue.entry)
        return self.catalogue.locate(named) if named and self.catalogue.entry(named) else None

    def locate_all(self, typed: str) -> list[Path]:
        """Finds one problem, or all those of a contest, an archive or a part of an archive."""
        from judge.storage.archives.testcase_ac import problem_folders

        is_elsewhere = typed not in self.problem_folders() and not Path(typed).exists()
        if (
            is_elsewhere
            and not self.catalogue.entry(typed)
            and (found := self.catalogue.below(typed))
        ):
            return found
        path = self.locate(typed)
        return problem_folders(path) or contest_packages(path) or [path]

    def address(self, typed: str) -> str:
        """Returns a name that works from any folder. A slug is best, since workspaces move."""
        located = self.locate(typed)
        path = located.resolve()
        slugs = (slug for slug, one in self.problem_folders().items() if one.resolve() == path)
        return next(slugs, None) or self.catalogue.id_at(located) or str(path)

    def is_shared(self, location: str) -> bool:
        """Returns whether it is bundled or in an archive, and so is the same in every folder."""
        if folder := self.problem_folders().get(location):
            return folder.parents[1] == BUNDLED != self.root
        return bool(self.catalogue.entry(location))

    def replaced_slugs(self) -> list[str]:
        own = (slug for slug, one in self.problem_folders().items() if one.parents[1] != BUNDLED)
        return [slug for slug in own if (BUNDLED / "problems" / slug).is_dir()]

    def own_folder(self, problem: Problem, part: str) -> Path:
        """Returns its `problems`, `solutions` or `testcases` folder, which may not exist yet."""
        if self._takes_layer(problem):
            return (self.root or self.start) / part / problem.slug
        testcases = writable_testcases(problem)
        if testcases.parent == problem.folder:
            return problem.folder if part == "problems" else problem.folder / part
        return testcases.parents[1] / part / testcases.name

    def create_for(self, problem: Problem) -> Path | None:
        """Makes the current folder a workspace, and returns it, if a layer needs one."""
        if self.root or not self._takes_layer(problem):
            return None
        (self.start / "problems").mkdir(exist_ok=True)
        return self.start

    def remove_leftovers(self) -> None:
        from judge.storage.archives.registry import archives_folder

        root = self.root or self.start
        for parent in archives_folder(), root, root / "problems", *root.glob("testcases/*"):
            remove_leftovers(parent)

    def load(self, typed: str) -> Problem:
        return self.with_cases(self.describe(self.locate(typed)))

    def load_with_solutions(
        self, typed: str, files: Sequence[str]
    ) -> tuple[Problem, list[Solution]]:
        problem = self.load(typed)
        return problem, [self.find_solution(problem, file) for file in files]

    def find_solution(self, problem: Problem, typed: str) -> Solution:
        """Finds a file, a folder, a variant (extension optional) or a submission such as @12."""
        path = stored_at(Path(typed))
        if variant := variant_at(problem, path):
            return variant
        if path.is_file():
            return read_solution(path)
        if typed.startswith("@") and typed[1:].isdecimal():
            from judge.storage.history.history import past_solution

            return past_solution(self.root, problem, int(typed[1:40]))
        matches = [one for one in problem.solutions if _is_one_of(typed, one.name)] or [
            one
            for one in problem.solutions
            if _is_one_of(typed, Path(one.name).name, Path(one.name).stem)
        ]
        if len(matches) == 1:
            return matches[0]
        if problem.solutions and path.name == typed and not path.exists():
            hint = suggestion(typed, [variant.name for variant in problem.solutions])
            raise BadInput.saying(
                "'{typed}' is neither a file nor a variant of {slug}. {hint}",
                typed=typed,
                slug=problem.slug,
                hint=hint,
            )
        return read_program(path) if path.is_dir() else read_solution(path)

    def describe(self, path: Path) -> Problem:
        """Reads a problem without its cases, which are slow to read."""
        problem = read_stored(path)
        if (
            problem.testcases
            and problem.testcases.parent == BUNDLED / "testcases"
            and self.root != BUNDLED
        ):
            problem = replace(problem, read_only=True)
        if is_package(path) and (id := self.catalogue.id_at(path)):
            problem = replace(problem, slug=id, in_archive=True)
        if problem.in_archive:
            problem = self.catalogue.joined(problem)
        if self.root and self._takes_layer(problem):
            return layers.with_spec(problem, self.root)
        if not (
            self.root and problem.read_only and path.absolute().parent == self.root / "problems"
        ):
            return problem
        # A package has variants of its own. The user's win a name.
        own = map(read_solution, source_files(self.root / "solutions" / path.name))
        variants = {one.name: one for one in (*problem.variants, *own)}
        return replace(problem, variants=tuple(variants.values()))

    def _takes_layer(self, problem: Problem) -> bool:
        is_bundled = problem.folder.absolute().parent == BUNDLED / "problems"
        return problem.in_archive or (is_bundled and self.root != BUNDLED)

    def with_cases(self, problem: Problem) -> Problem:
        """Adds every case that is on disk. Cases that are built on demand are added later."""
        problem = with_own_cases(problem)
        if self._takes_layer(problem):
            problem = layers.with_cases(problem, self.root or self.start)
        if isinstance(problem.check, JsonValues):
            from judge.storage.problems.json_cases import require_json

            on_disk = [case for case in problem.cases if case.path]
            require_json(on_disk, problem.function if problem.has_json_cases else None)
        if any(isinstance(case.check, Doctest) for case in problem.cases):
            from judge.storage.problems.doctest_spec import with_own_check

            problem = replace(problem, cases=with_own_check(problem))
        # What one person's search finds must not change the grades of a class.
        has_class = self.root and (self.root / ".judge/class.db").exists()
        if (problem.case_sources or problem.input_format) and not has_class:
            problem = replace(problem, found=read_found(found_folder(problem)))
        return problem


def _is_one_of(typed: str, *names: str) -> bool:
    return stored_name(typed, names) in names


def variant_at(problem: Problem, path: Path) -> Solution | None:
    for one in problem.variants if path.exists() else ():
        if one.path and one.path.exists() and one.path.samefile(path):
            return one
    return None
