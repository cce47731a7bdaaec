"""WTForms classes whose fields go through Upcard's own readers of typed text."""

from collections.abc import Callable, Collection
from decimal import Decimal
from typing import Any, Generic, TypeVar

import wtforms
from werkzeug.datastructures import MultiDict

from webapp.model.errors import Refusal
from webapp.model.reading.numbers import Amount, Kind, read_amount, read_hours
from webapp.model.reading.text import plain, read_choice
from webapp.web.http.fields import Fields, FormErrors
from webapp.words import Message

Value = TypeVar("Value")


class Form(wtforms.Form):
    def __init__(self, fields: Fields, suffix: str = "") -> None:
        """A form that stands several times on one page has a suffix to its fields' names."""
        own = (name for name in fields if name.endswith(suffix))
        super().__init__(MultiDict({name.removesuffix(suffix): fields[name] for name in own}))
        self._suffix = suffix

    def problems(self) -> FormErrors:
        """A list has no room for a problem beside it, so its own is the whole form's."""
        self.validate()
        return FormErrors(
            {
                "" if isinstance(field, ChoiceField) else field.name + self._suffix: problem
                for field in self
                for problem in field.errors
            }
        )


class TypedField(wtforms.Field, Generic[Value]):
    data: Value  # the default, if it is left blank

    def __init__(self, read: Callable[[str], Value], **options: Any) -> None:
        super().__init__(**options)
        self._read = read

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist and plain(valuelist[0]):
            self.data = self._read(valuelist[0])  # WTForms makes an error of any refusal


class ChoiceField(TypedField[str]):
    def __init__(self, allowed: Collection[str], **options: Any) -> None:
        def read(typed: str) -> str:
            return read_choice({self.name: typed}, self.name, allowed)

        super().__init__(read, **{"default": ""} | options)


class AmountField(TypedField[Amount]):
    """A number within limits. It may be in one of the `kinds`, or bare."""

    def __init__(
        self,
        limits: tuple[float, float],
        out_of_range: Message,
        kinds: tuple[Kind, ...] = (),
        example: str = "25",
        **options: Any,
    ) -> None:
        super().__init__(self._within_limits, **options)
        self._limits, self._out_of_range = limits, out_of_range
        self._kinds, self._example = kinds, example

    @property
    def number(self) -> float:
        return float(self.data.value) if self.data else 0

    def _amount(self, typed: str) -> Amount:
        return read_amount(typed, self._example, self._kinds)

    def _within_limits(self, typed: str) -> Amount:
        amount, (lowest, highest) = self._amount(typed), self._limits
        if not lowest <= float(amount.value) <= highest:
            raise Refusal(self._out_of_range.fill(lowest=lowest, highest=highest))
        return amount


class HoursField(AmountField):
    def _amount(self, typed: str) -> Amount:
        return Amount(Decimal(read_hours(typed)), "")
