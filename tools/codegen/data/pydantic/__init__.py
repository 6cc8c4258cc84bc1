"""What the generated models are built from."""

from .demands import Demands, NotNull
from .kinds import load_kind
from .leeway import Leeway
from .model import Model, Nested, Resource
from .scalars import Bytes, Int32, Int32OrString, Int64, Int64OrString, MicroTime, Number, Quantity, SameType, Time

__all__ = [
    "Bytes",
    "Demands",
    "Int32",
    "Int32OrString",
    "Int64",
    "Int64OrString",
    "Leeway",
    "MicroTime",
    "Model",
    "Nested",
    "NotNull",
    "Number",
    "Quantity",
    "Resource",
    "SameType",
    "Time",
    "load_kind",
]
