"""The steps of the scenario format as methods, for the blocking and the async session alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, TypeVar, Unpack

from surefoot.core.actions import Direction
from surefoot.core.specs import (
    ConditionSpec,
    Duration,
    FilePath,
    StepOptions,
    StepSpec,
    TargetSpec,
    TypeKeys,
)

_Outcome = TypeVar("_Outcome")


class StepMethods(ABC, Generic[_Outcome]):
    @abstractmethod
    def step(self, step: StepSpec) -> _Outcome:
        """Perform any step, written as in a scenario."""

    def goto(self, url: FilePath, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"goto": url, **options})

    def go(self, direction: Direction, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"go": direction, **options})

    def tab(self, text: str, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"tab": text, **options})

    def user(self, name: str, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"user": name, **options})

    def click(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"click": target, **options})

    def double_click(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"double_click": target, **options})

    def right_click(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"right_click": target, **options})

    def hover(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"hover": target, **options})

    def type(
        self, text: str, *, into: TargetSpec | None = None, **options: Unpack[StepOptions]
    ) -> _Outcome:
        keys: TypeKeys = {"text": text} if into is None else {"into": into, "text": text}
        return self.step({"type": keys, **options})

    def turn_on(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"turn_on": target, **options})

    def turn_off(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"turn_off": target, **options})

    def select(self, option: str, *, from_: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"select": {"from": from_, "option": option}, **options})

    def press(self, keys: str, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"press": keys, **options})

    def upload(
        self, file: FilePath, *, into: TargetSpec, **options: Unpack[StepOptions]
    ) -> _Outcome:
        return self.step({"upload": {"into": into, "file": file}, **options})

    def drag(
        self, target: TargetSpec, *, to: TargetSpec, **options: Unpack[StepOptions]
    ) -> _Outcome:
        return self.step({"drag": {"from": target, "to": to}, **options})

    def scroll(self, target: TargetSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"scroll": target, **options})

    def screenshot(self, name: str, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"screenshot": name, **options})

    def wait(self, condition: ConditionSpec, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"wait": condition, **options})

    def pause(self, duration: Duration, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"pause": duration, **options})

    def do(self, goal: str, **options: Unpack[StepOptions]) -> _Outcome:
        return self.step({"do": goal, **options})

    def tool(
        self, name: str, args: Mapping[str, Any] | None = None, **options: Unpack[StepOptions]
    ) -> _Outcome:
        return self.step({"tool": {"name": name, "with": args or {}}, **options})
