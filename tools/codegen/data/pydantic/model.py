"""The bases of the models. Constructors take Python's names; validating and dumping use the manifest's."""

from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, ValidationError, ValidatorFunctionWrapHandler
from pydantic import WrapValidator, model_serializer, model_validator
from pydantic_core import InitErrorDetails

from .value_validation import ValueValidation

TYPE_META = {"api_version": "apiVersion", "kind": "kind"}


class Model(BaseModel):
    model_config = ConfigDict(
        allow_inf_nan=False,
        defer_build=True,
        extra="forbid",
        protected_namespaces=(),
        serialize_by_alias=True,
        strict=True,
        validate_assignment=True,
    )

    __validation__: ClassVar[ValueValidation | None] = None

    # A type checker derives each constructor from the fields.
    if not TYPE_CHECKING:

        def __init__(self, /, **values):
            type(self).model_rebuild()
            fields = type(self).model_fields
            aliases = {name: fields[name].alias for name in values if name in fields and fields[name].alias is not None}
            data = {aliases.get(name, name): value for name, value in values.items()}
            if len(data) < len(values):
                raise TypeError(f"{type(self).__name__}() got a field under both of its names")
            super().__init__(**{**self._implied_data(), **data})

        # Or else Pydantic would call it while validating, and a manifest could use Python's names.
        __init__.__pydantic_base_init__ = True

    @classmethod
    def _implied_data(cls) -> dict[str, Any]:
        return {}

    @model_validator(mode="before")
    @classmethod
    def _as_python_data(cls, data: Any) -> Any:
        """Reading JSON directly, Pydantic drops in silence an unknown key that is spelt like a field's Python name."""
        return data

    def model_post_init(self, context: Any, /) -> None:
        if self.__validation__:
            self.__validation__.check(self)

    # With no return type, the JSON Schema of a dump stays that of the model.
    @model_serializer(mode="wrap")
    def _without_unset(self, handler: SerializerFunctionWrapHandler, info: Any):  # type: ignore[no-untyped-def]
        data = handler(self)
        given, extra = self.model_fields_set, self.model_extra or {}
        for name, field in type(self).model_fields.items():
            # An unknown key that is spelt like a field's Python name marks that field as set.
            if name not in given or (name in extra and self.__dict__[name] is None):
                data.pop(name if field.alias is None or info.by_alias is False else field.alias, None)
        return data


class _NestedData(dict[str, Any]):
    """The data of a kind that stands inside another object."""


class Resource(Model):
    """A kind. Its constructor fills in `apiVersion` and `kind`; a manifest has to state them."""

    @classmethod
    def _implied_data(cls) -> dict[str, Any]:
        return {key: cls.model_fields[name].default for name, key in TYPE_META.items()}

    @model_validator(mode="wrap")
    @classmethod
    def _require_type_meta(cls, data: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        if isinstance(data, dict) and not isinstance(data, _NestedData):
            missing = [InitErrorDetails(type="missing", loc=(key,), input=data) for key in TYPE_META.values() if key not in data]
            if missing:
                raise ValidationError.from_exception_data(cls.__name__, missing)
        return handler(data)


def _validate_nested(data: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(data, dict):
        return handler(data)
    rest = _NestedData(data)
    given = {name: rest.pop(key) for name, key in TYPE_META.items() if isinstance(data.get(key, False), str | None)}
    resource = handler(rest)
    resource.__dict__.update(given)
    resource.model_fields_set.update(given)
    return resource


Nested = WrapValidator(_validate_nested)
"""Marks a kind inside another object, where its `apiVersion` and `kind` go without saying."""
