"""Matrix products in 8-bit integers that stay close to the float32 result.

Plain dynamic quantisation changes one NLI label in six, because a few channels of a few tokens
are huge and use up the range. So each token gets a scale of its own, and channels are first mixed
by a Hadamard rotation, which spreads a huge one over its block. Neither needs calibration data.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import hadamard

from verifact.nlp.tuned.checkpoint import Floats
from verifact.nlp.tuned.graph import Graph


class Int8Rows:
    """Rows made ready to be multiplied by any number of weights. A `block` of 1 mixes nothing."""

    def __init__(self, graph: Graph, rows: str, block: int) -> None:
        self._graph = graph
        self._rotation = (hadamard(block) / block**0.5).astype(np.float32)
        op = graph.op
        if block > 1:
            mixed = op("MatMul", op("Reshape", rows, [-1, block]), self._rotation)
            rows = op("Reshape", mixed, op("Shape", rows))
        self._scales = op("Max", op("ReduceMax", op("Abs", rows), [-1]), np.float32(1e-6))
        self._rows = op("Div", rows, self._scales)

    def times(self, weight: Floats) -> str:
        blocks = weight.reshape(-1, len(self._rotation), weight.shape[1])
        rotated = (self._rotation.T @ blocks).reshape(weight.shape)
        product = self._graph.op("DynamicQuantizeMatMul", self._rows, *_quantised(rotated))
        return self._graph.op("Mul", product, self._scales)


def _quantised(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    # AVX2 adds neighbouring products in 16 bits, so a pair's sum must fit in 8 as well.
    peaks = np.maximum(np.abs(weight).max(0), np.abs(weight[0::2] + weight[1::2]).max(0))
    scales = (peaks / 127 + 1e-12).astype(np.float32)
    return np.rint(weight / scales).astype(np.int8), scales
