"""A model's graph with its convolutions in 8-bit integers, derived from the model file alone.

No pictures are needed: each batch norm says how its channels are spread, and so what range to
give them. Sums of branches stay in FP32, where rounding would add up, and so do the maps.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, helper, numpy_helper

from crowdgauge.vision.card import INPUT
from crowdgauge.vision.rounding import Code, Floats, Spread, integer_layer

# These move values about, so they work on integers as they are.
MOVERS = {"Resize", "Slice", "Transpose"}


class Scaled(NamedTuple):
    """A tensor of floats whose channels are yet to be multiplied and shifted, to save passes."""

    tensor: str
    gains: Floats
    shifts: Floats


def to_int8(content: bytes) -> bytes:
    """The new graph takes RGBA: ONNX Runtime's quick kernels need channels in fours."""
    model = onnx.load_model_from_string(content)
    graph = model.graph
    new = _Rewriter(graph)
    for node in graph.node:
        new.add(node)
    used = {name for node in new.nodes for name in node.input}
    constants = [numpy_helper.from_array(v, k) for k, v in new.constants.items() if k in used]
    graph.input[0].type.tensor_type.shape.dim[3].dim_value = 4
    graph.CopyFrom(helper.make_graph(new.nodes, graph.name, graph.input, graph.output, constants))
    return model.SerializeToString()


class _Rewriter:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        self.readers: dict[str, list[NodeProto]] = defaultdict(list)
        for node in graph.node:
            for name in node.input if node.op_type != "Shape" else ():
                self.readers[name].append(node)
        self.nodes: list[NodeProto] = []
        self.absorbed: set[str] = set()
        # By each tensor's name in the old graph: its spread, and its forms in the new one.
        self.spreads: dict[str, Spread] = {}
        self.integers = {INPUT: (INPUT, Code.of_pixels())}
        self.floats: dict[str, Scaled] = {}
        # By the name of its weights, which the network's two passes share.
        self.layers: dict[str, list[str]] = {}

    def add(self, node: NodeProto) -> None:
        kind, name, source = node.op_type, node.output[0], next(iter(node.input), "")
        if name in self.absorbed:
            return
        if kind in MOVERS and source in self.spreads:
            self.spreads[name] = self.spreads[source]
        if kind == "Constant":
            self.constants[name] = _value_of(node)
        elif layer := self._layer(node):
            self._convolve(layer)
        elif source in self.integers and kind in {*MOVERS, "Shape", "Cast", "Sub", "Mul"}:
            self._pass_on(node, *self.integers[source])
        elif kind == "Add" and set(node.input) <= self.spreads.keys():
            self._sum(name, *node.input)
        elif kind == "Shape" and source in self.floats:
            self._copy(node, [self.floats[source].tensor])
        else:
            self._copy(node, [self._real(each) for each in node.input])

    def _layer(self, node: NodeProto) -> list[NodeProto]:
        """Give a convolution with its batch norm and any ReLU, or nothing if it has no norm."""
        layer = [node]
        for kind in ("BatchNormalization", "Relu") if node.op_type == "Conv" else ():
            if [each.op_type for each in self.readers[layer[-1].output[0]]] != [kind]:
                break
            layer += self.readers[layer[-1].output[0]]
        return layer if len(layer) > 1 else []

    def _pass_on(self, node: NodeProto, tensor: str, code: Code) -> None:
        """Casting and normalising the picture change only what its levels stand for."""
        if node.op_type == "Sub":
            code = code.less(self.constants[node.input[1]].item())
        elif node.op_type == "Mul":
            code = code.times(self.constants[node.input[1]].item())
        elif node.op_type != "Cast":
            self._copy(node, [tensor, *node.input[1:]])
            tensor = node.output[0]
        if node.op_type != "Shape":
            self.integers[node.output[0]] = tensor, code

    def _convolve(self, layer: list[NodeProto]) -> None:
        convolution, norm, name = layer[0], layer[1], layer[-1].output[0]
        self.absorbed.update(each.output[0] for each in layer)
        weights, *bias = (self.constants[each] for each in convolution.input[1:])
        gamma, beta, mean, variance = (self.constants[each] for each in norm.input[1:])
        epsilon = next((each.f for each in norm.attribute if each.name == "epsilon"), 1e-5)
        gain = gamma / np.sqrt(variance + epsilon)
        spread = Spread(beta, np.abs(gain) * np.sqrt(variance))
        if len(layer) == 3:
            spread = spread.rectified(depthwise=weights.shape[1] == 1)
        self.spreads[name] = spread
        (tensor, given), made = self._as_integers(convolution.input[0]), self._code(name)
        if (key := convolution.input[1]) not in self.layers:
            weights, shift = weights * _by_row(gain), beta + (sum(bias) - mean) * gain
            whole, scales, shifts = integer_layer(weights, shift, given, made)
            self.layers[key] = [
                self._constant(whole),
                self._constant(scales),
                self._constant(shifts),
            ]
        *kernels, added = self.layers[key]
        inputs = [tensor, *self._plain(given), *kernels, self._constant(np.int8(0))]
        # With a zero of 0 there is no room for negative values, which is the ReLU.
        result = self._emit("QLinearConv", *inputs, *self._plain(made), added)
        self.nodes[-1].attribute.extend(convolution.attribute)
        self.integers |= {each.output[0]: (result, made) for each in layer}

    def _code(self, name: str) -> Code:
        # A convolution pads with the zero, which must then stand for 0.
        padded = any(
            each.op_type == "Conv" and self.constants[each.input[1]].shape[2:] != (1, 1)
            for each in self.readers[name]
        )
        return self.spreads[name].code(centred=not padded)

    def _sum(self, name: str, first: str, second: str) -> None:
        self.spreads[name] = self.spreads[first] + self.spreads[second]
        a, b = self._as_floats(first), self._as_floats(second)
        total = self._emit("Add", a.tensor, self._by_channel("Mul", b.tensor, b.gains / a.gains))
        self.floats[name] = Scaled(total, a.gains, a.shifts + b.shifts)

    def _as_integers(self, name: str) -> tuple[str, Code]:
        if name not in self.integers:
            (tensor, gains, shifts), code = self.floats[name], self._code(name)
            levels = self._apply(tensor, gains / code.steps, (shifts - code.offsets) / code.steps)
            self.integers[name] = self._emit("QuantizeLinear", levels, *self._plain(code)), code
        return self.integers[name]

    def _as_floats(self, name: str) -> Scaled:
        if name not in self.floats:
            tensor, code = self.integers[name]
            levels = self._emit("DequantizeLinear", tensor, *self._plain(code))
            self.floats[name] = Scaled(levels, code.steps, code.offsets)
        return self.floats[name]

    def _real(self, name: str) -> str:
        is_rewritten = name in self.integers or name in self.floats
        return self._apply(*self._as_floats(name)) if is_rewritten else name

    def _apply(self, tensor: str, gains: Floats, shifts: Floats) -> str:
        tensor = self._by_channel("Mul", tensor, gains)
        return self._by_channel("Add", tensor, shifts) if shifts.any() else tensor

    def _by_channel(self, kind: str, tensor: str, values: Floats) -> str:
        return self._emit(kind, tensor, self._constant(np.float32(values).reshape(1, -1, 1, 1)))

    def _plain(self, code: Code) -> tuple[str, str]:
        """The operators take one step for all channels, so the real ones are in the weights."""
        return self._constant(np.float32(1)), self._constant(np.uint8(code.zero))

    def _constant(self, value: ArrayLike) -> str:
        self.constants[name := f"int8/constant{len(self.constants)}"] = np.asarray(value)
        return name

    def _emit(self, kind: str, *inputs: str) -> str:
        self.nodes.append(helper.make_node(kind, inputs, [name := f"int8/{len(self.nodes)}"]))
        return name

    def _copy(self, node: NodeProto, inputs: list[str]) -> None:
        self.nodes.append(helper.make_node(node.op_type, inputs, node.output))
        self.nodes[-1].attribute.extend(node.attribute)


def _by_row(values: Floats) -> Floats:
    return values.reshape(-1, 1, 1, 1)


def _value_of(constant: NodeProto) -> NDArray[Any]:
    [attribute] = constant.attribute
    value = helper.get_attribute_value(attribute)
    if isinstance(value, onnx.TensorProto):
        return numpy_helper.to_array(value)
    return np.array(value, np.float32 if "float" in attribute.name else np.int64)
