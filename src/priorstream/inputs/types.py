"""Names for the types in the public signatures."""

from datetime import date, datetime, timedelta
from typing import Any, Literal, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Value: TypeAlias = SupportsFloat | None
Values: TypeAlias = Any  # a list, an iterator, or an array or series of any library
Time: TypeAlias = float | datetime | date | np.datetime64 | None
Duration: TypeAlias = timedelta | np.timedelta64 | str
Span: TypeAlias = float | Duration | None  # a number counts observations
Side: TypeAlias = Literal["up", "down", "both"]
Seed: TypeAlias = "int | np.random.Generator | None"
