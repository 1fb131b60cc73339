"""Write an ONNX graph, with its weights in a file beside it."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from verifact.nlp.tuned.checkpoint import Checkpoint

_RUNTIME_OPERATORS = {"Attention", "BiasGelu", "DynamicQuantizeMatMul"}
_INLINE_BYTES = 1 << 14
_PAGE = 1 << 16


class Graph:
    """Values are known by name. Arrays and lists among an operator's inputs become constants."""

    def __init__(self, path: Path, checkpoint: Checkpoint) -> None:
        self._path = path
        self._checkpoint = checkpoint
        self._weights = path.with_suffix(".weights")
        self._weights.write_bytes(b"")
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[Any] = []
        self._names = (f"v{number}" for number in count())

    def input(self, name: str, dtype: type) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = "com.microsoft" if kind in _RUNTIME_OPERATORS else ""
        output = next(self._names)
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def dense(self, rows: str, layer: str) -> str:
        weight, bias = self._checkpoint.linear(layer)
        return self.op("Add", self.op("MatMul", rows, weight), bias)

    def norm(self, rows: str, layer: str) -> str:
        model = self._checkpoint
        terms = model[f"{layer}.weight"], model[f"{layer}.bias"]
        return self.op("LayerNormalization", rows, *terms, epsilon=model.config["layer_norm_eps"])

    def save(self, outputs: Mapping[str, str]) -> None:
        renames = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(
            [*self._nodes, *renames], "model", self._inputs, results, self._constants
        )
        versions = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=10)
        self._path.write_bytes(model.SerializeToString())

    def _constant(self, value: NDArray[Any] | Sequence[int]) -> str:
        array, name = np.asarray(value), next(self._names)
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        with self._weights.open("ab") as stream:
            # The runtime maps a weight into memory only if it starts on a page.
            stream.write(bytes(-stream.tell() % _PAGE))
            place = {
                "location": self._weights.name,
                "offset": stream.tell(),
                "length": array.nbytes,
            }
            stream.write(array.tobytes())
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, dims=array.shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        self._constants.append(tensor)
        return name
