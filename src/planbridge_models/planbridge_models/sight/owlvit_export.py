"""OWL-ViT's two networks as ONNX graphs, put together from its published weights. That needs no PyTorch."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planbridge_models.hub import optional

VERSION = 1  # of the graphs; what an earlier one exported is not used
FUSED = "com.microsoft"  # onnxruntime's own operators
BLOCK = 128  # weights that share a scale in int8


def export_image_network(folder: Path, target: Path, in_int8: bool) -> None:
    """From rows of `patches`, for each patch: an `embedding`, its score's `shift` and `scale`, and its box's logits."""
    net, prefix = _Network(folder, "vision_config", in_int8), "owlvit.vision_model"
    kernel = net.weight(f"{prefix}.embeddings.patch_embedding.weight")
    patches = net.product("patches", kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1))
    summary = net.constant(net.weight(f"{prefix}.embeddings.class_embedding")[None, None])
    tokens = net.positioned(net.node("Concat", summary, patches, axis=1), prefix)
    tokens = net.normed(net.encoded(net.normed(tokens, f"{prefix}.pre_layernorm"), prefix), f"{prefix}.post_layernorm")
    features = net.normed(net.node("Mul", net.tokens(tokens, 1, 2**31), net.tokens(tokens, 0, 1)), "layer_norm")
    net.in_int8 = False  # the heads are small, and a score is the difference of two large numbers
    box = features
    for layer in ("dense0", "dense1"):
        box = net.node("Gelu", net.linear(box, f"box_head.{layer}"), domain=FUSED)
    outputs = {
        "embedding": net.linear(features, "class_head.dense0"),
        "shift": net.linear(features, "class_head.logit_shift"),
        "scale": net.linear(features, "class_head.logit_scale"),
        "box": net.linear(box, "box_head.dense2"),
    }
    net.save(target, ("patches", np.float32, [1, "patches", kernel[0].size]), outputs)


def export_text_network(folder: Path, target: Path, in_int8: bool) -> None:
    """From token `ids`, an `embedding` of each text up to each of its tokens."""
    net, prefix = _Network(folder, "text_config", in_int8), "owlvit.text_model"
    table = net.constant(net.weight(f"{prefix}.embeddings.token_embedding.weight").astype(np.float16))
    tokens = net.positioned(net.node("Cast", net.node("Gather", table, "ids"), to=net.onnx.TensorProto.FLOAT), prefix)
    tokens = net.normed(net.encoded(tokens, prefix, is_causal=True), f"{prefix}.final_layer_norm")
    embedding = net.product(tokens, net.weight("owlvit.text_projection.weight"))
    net.save(target, ("ids", np.int64, ["texts", "tokens"]), {"embedding": embedding})


class _Network:
    """A graph in the making. Its methods take the names of tensors, and give the name of their result."""

    def __init__(self, folder: Path, section: str, in_int8: bool) -> None:
        self.onnx, self.in_int8 = optional("onnx", "detector"), in_int8
        self._sizes = json.loads((folder / "config.json").read_text())[section]
        self._weights = optional("safetensors", "detector").safe_open(folder / "model.safetensors", "numpy")
        self._model = self.onnx.helper.make_model(
            self.onnx.helper.make_graph([], section, [], []),
            ir_version=9,
            opset_imports=[self.onnx.helper.make_opsetid(*it) for it in (("", 17), (FUSED, 1))],
        )
        self._graph = self._model.graph

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(name), np.float32)

    def constant(self, values: NDArray[Any]) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(self.onnx.numpy_helper.from_array(values, name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{operator}_{len(self._graph.node)}"
        self._graph.node.append(self.onnx.helper.make_node(operator, inputs, [name], **attributes))
        return name

    def tokens(self, x: str, start: int, end: int) -> str:
        return self.node("Slice", x, *(self.constant(np.array([it], np.int64)) for it in (start, end, 1)))

    def product(self, x: str, weight: NDArray[np.float32]) -> str:
        """In int8, each block has its own scale, so that a few large activations do not drown the others."""
        if not self.in_int8:
            return self.node("MatMul", x, self.constant(weight.T))
        blocks = weight.reshape(len(weight), -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / np.float32(127)
        quantised = self.constant((np.rint(blocks / scales) + 128).astype(np.uint8))
        shape = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": BLOCK}
        scaled_by = self.constant(scales.astype(np.float32).ravel())
        return self.node("MatMulNBits", x, quantised, scaled_by, domain=FUSED, accuracy_level=4, **shape)

    def linear(self, x: str, name: str) -> str:
        product = self.product(x, self.weight(f"{name}.weight"))
        return self.node("Add", product, self.constant(self.weight(f"{name}.bias")))

    def normed(self, x: str, name: str) -> str:
        scale, bias = (self.constant(self.weight(f"{name}.{part}")) for part in ("weight", "bias"))
        return self.node("LayerNormalization", x, scale, bias, epsilon=self._sizes.get("layer_norm_eps", 1e-5))

    def positioned(self, x: str, prefix: str) -> str:
        """With as many of the position embeddings as there are tokens."""
        table = self.constant(self.weight(f"{prefix}.embeddings.position_embedding.weight"))
        first, count = self.constant(np.zeros(1, np.int64)), self.node("Shape", x, start=1, end=2)
        return self.node("Add", x, self.node("Slice", table, first, count))

    def encoded(self, x: str, prefix: str, is_causal: bool = False) -> str:
        heads = {"num_heads": self._sizes["num_attention_heads"], "unidirectional": int(is_causal)}
        for layer in (f"{prefix}.encoder.layers.{number}" for number in range(self._sizes["num_hidden_layers"])):
            normed = self.normed(x, f"{layer}.layer_norm1")
            projections = [self.linear(normed, f"{layer}.self_attn.{it}_proj") for it in "qkv"]
            attended = self.node("MultiHeadAttention", *projections, domain=FUSED, **heads)
            x = self.node("Add", x, self.linear(attended, f"{layer}.self_attn.out_proj"))
            wide = self.linear(self.normed(x, f"{layer}.layer_norm2"), f"{layer}.mlp.fc1")
            x = self.node("Add", x, self.linear(self.node("QuickGelu", wide, domain=FUSED), f"{layer}.mlp.fc2"))
        return x

    def save(self, target: Path, given: tuple[str, type, list[int | str]], outputs: dict[str, str]) -> None:
        helper, (name, kind, shape) = self.onnx.helper, given
        element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
        self._graph.input.append(helper.make_tensor_value_info(name, element, shape))
        for name, tensor in outputs.items():
            self._graph.node.append(helper.make_node("Identity", [tensor], [name]))
            self._graph.output.append(helper.make_tensor_value_info(name, self.onnx.TensorProto.FLOAT, None))
        target.write_bytes(self._model.SerializeToString())
