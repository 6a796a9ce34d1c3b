"""One boot's worth of MicroPython: its own module table, and only the modules that a board has."""

import __future__

import array
import builtins
from collections.abc import Mapping, Sequence
from functools import cache
from types import CodeType, ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from bamboozle_sim.virtual.peripherals import time_module

if TYPE_CHECKING:
    from bamboozle_sim.virtual.core import VirtualChip


@cache
def _compile(source: str, path: str) -> CodeType:
    # MicroPython never evaluates annotations.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(source, path, "exec", flags, dont_inherit=True)
    return code


class Interpreter:
    def __init__(self, chip: "VirtualChip", sources: Mapping[str, str]) -> None:
        console = chip.console
        poll = SimpleNamespace(
            register=lambda stream, events: None, poll=lambda timeout: console.writable()
        )
        stdout = SimpleNamespace(buffer=console)
        self.modules: dict[str, Any] = {
            "array": array,
            "micropython": SimpleNamespace(const=lambda value: value),
            "os": SimpleNamespace(remove=chip.flash.remove),
            "select": SimpleNamespace(poll=lambda: poll, POLLOUT=4),
            "sys": SimpleNamespace(
                platform=chip.PLATFORM, stdout=stdout, print_exception=console.print_exception
            ),
            "time": time_module(chip),
            **chip.modules(),
        }
        self._chip = chip
        self._sources = sources
        self._builtins = {
            **vars(builtins),
            "__import__": self._import,
            "open": chip.flash.open,
            "print": console.print,
        }

    def run_main(self) -> None:
        """An exception that leaves main.py is printed, and the board then sits at its REPL."""
        try:
            self._execute("__main__", "main.py")
        except (Exception, KeyboardInterrupt) as error:
            self._chip.console.print_exception(error)

    def _import(
        self,
        name: str,
        _globals: object = None,
        _locals: object = None,
        fromlist: Sequence[str] | None = (),
        _level: int = 0,
    ) -> Any:
        module = self._load(name)
        for item in fromlist or ():
            if item != "*" and not hasattr(module, item):
                self._load(f"{name}.{item}")
        return module if fromlist else self.modules[name.partition(".")[0]]

    def _load(self, name: str) -> Any:
        if name not in self.modules:
            package, _, last = name.rpartition(".")
            parent = self._load(package) if package else None
            stem = name.replace(".", "/")
            if f"{stem}/__init__.py" in self._sources:
                self._execute(name, f"{stem}/__init__.py")
            elif f"{stem}.py" in self._sources:
                self._execute(name, f"{stem}.py")
            elif any(path.startswith(f"{stem}/") for path in self._sources):
                self.modules[name] = ModuleType(name)
            else:
                raise ImportError(f"no module named '{name}'")
            if parent:
                setattr(parent, last, self.modules[name])
        return self.modules[name]

    def _execute(self, name: str, path: str) -> None:
        if name != "__main__":
            self._chip.spend(self._chip.IMPORT_US)
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        exec(_compile(self._sources[path], path), vars(module))
