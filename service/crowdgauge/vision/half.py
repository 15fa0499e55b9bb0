"""A model's graph with its body in FP16. Its last layers, whose output is summed, stay in FP32."""

from collections.abc import Sequence

import onnx
from onnx import NodeProto, TensorProto, helper

# What can work in FP16, and how many of its first inputs hold the picture's features.
FEATURE_INPUTS = {"Conv": 3, "Add": 2, "Relu": 1, "Resize": 1, "Slice": 1}


def halve(content: bytes) -> bytes:
    """Batch norms must have been folded away: their variances are too fine for FP16."""
    model = onnx.load_model_from_string(content)
    body = _feeding_convolutions(model.graph.node)
    halved: set[str] = set()
    casts: dict[str, str] = {}
    nodes: list[NodeProto] = []
    for node in model.graph.node:
        in_half = (
            node.op_type in FEATURE_INPUTS
            and node.output[0] in body
            and (node.op_type == "Conv" or node.input[0] in halved)
        )
        for index, name in enumerate(node.input):
            wants_half = in_half and index < FEATURE_INPUTS[node.op_type]
            if name and node.op_type != "Shape" and wants_half != (name in halved):
                if name not in casts:
                    casts[name] = f"{name}/cast"
                    kind = TensorProto.FLOAT16 if wants_half else TensorProto.FLOAT
                    nodes.append(helper.make_node("Cast", [name], [casts[name]], to=kind))
                node.input[index] = casts[name]
        if in_half:
            halved.update(node.output)
        nodes.append(node)
    graph = model.graph
    model.graph.CopyFrom(
        helper.make_graph(nodes, graph.name, graph.input, graph.output, graph.initializer)
    )
    return model.SerializeToString()


def _feeding_convolutions(nodes: Sequence[NodeProto]) -> set[str]:
    """Give the names of all that some later convolution depends on."""
    names: set[str] = set()
    for node in reversed(nodes):
        if node.op_type == "Conv" or names.intersection(node.output):
            names.update(node.input)
    return names
