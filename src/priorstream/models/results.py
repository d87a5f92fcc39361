"""What a scan returns."""

from dataclasses import dataclass

import numpy as np

from priorstream.inputs.types import Floats


def p_values(scores: Floats) -> Floats:
    """The p-values of which these are the -log10; 0 where that is below the smallest float."""
    exponents: Floats = scores * -np.log(10.0)
    with np.errstate(under="ignore"):
        np.exp(exponents, out=exponents)
    return exponents


@dataclass(frozen=True, eq=False)
class Scan:
    """How each value looked just before it was learned."""

    score: Floats
    p_value: Floats
    expected: Floats
