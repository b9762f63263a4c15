"""SmolLM2's forward pass with a LoRA adapter, on the same GGUF weights that llama.cpp runs."""

from pathlib import Path
from typing import Any

import gguf
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

RANK, ALPHA = 16, 32
# Matrices that take the same input are multiplied as one.
GROUPS = (("attn_q", "attn_k", "attn_v"), ("attn_output",), ("ffn_gate", "ffn_up"), ("ffn_down",))

Cache = list[tuple[Tensor, Tensor]]

HADAMARD = torch.tensor([[(-1.0) ** (row & column).bit_count() / 8 for column in range(64)] for row in range(64)])


def rotate(x: Tensor) -> Tensor:
    """Spreads each large value over 64, so that 8 bits keep the small ones. Rotating both factors keeps a product."""
    return (x.reshape(-1, 64) @ HADAMARD).view(x.shape)


class Int8Matrix:
    """A frozen matrix. Multiplying in 8 bits is about twice as fast on a CPU as in float32."""

    def __init__(self, weight: Tensor) -> None:
        weight = rotate(weight)
        scales, zeros = weight.abs().amax(1).clamp(1e-9) / 127, torch.zeros(len(weight), dtype=torch.long)
        self.packed = torch.ops.quantized.linear_prepack(
            torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
        )

    def __call__(self, x: Tensor) -> Tensor:
        x = rotate(x)
        scales = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True)).clamp(1e-20)
        product: Tensor = torch.ops.quantized.linear_dynamic(x.div_(scales), self.packed, True)
        return product.mul_(scales)


class FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, matrix: Int8Matrix, transposed: Int8Matrix | None) -> Tensor:
        context.transposed = transposed
        return matrix(x)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed(gradients[0]), None, None


class Model:
    def __init__(self, path: Path) -> None:
        reader = gguf.GGUFReader(path)
        settings = {
            name.removeprefix("llama."): field.contents() for name, field in reader.fields.items() if "llama." in name
        }
        self.layers: int = settings["block_count"]
        self.width: int = settings["embedding_length"] // settings["attention.head_count"]
        self.epsilon: float = settings["attention.layer_norm_rms_epsilon"]
        self.frequencies: Tensor = settings["rope.freq_base"] ** (-torch.arange(0, self.width, 2) / self.width)
        tensors = {tensor.name.removesuffix(".weight"): tensor for tensor in reader.tensors}

        def read(name: str) -> Tensor:
            return torch.tensor(gguf.dequantize(tensors[name].data, tensors[name].tensor_type))

        self.weights = {name: read(name) for name in tensors if name.endswith(("norm", "embd"))}
        self.matrices: dict[tuple[int, int], tuple[Int8Matrix, Int8Matrix | None, list[int]]] = {}
        self.adapter: dict[str, Tensor] = {}
        for layer in range(self.layers):
            # Only the top half of the layers is trained, so the backward pass stops halfway.
            is_trained = layer >= self.layers // 2
            for group, parts in enumerate(GROUPS):
                weights = [read(f"blk.{layer}.{part}") for part in parts]
                whole = torch.cat(weights)
                transposed = Int8Matrix(whole.T) if is_trained else None
                self.matrices[layer, group] = Int8Matrix(whole), transposed, [len(weight) for weight in weights]
                for part, weight in zip(parts, weights, strict=True) if is_trained else ():
                    rows, columns = weight.shape
                    name = f"blk.{layer}.{part}.weight.lora"
                    self.adapter[f"{name}_a"] = ((torch.rand(RANK, columns) * 2 - 1) / columns**0.5).requires_grad_()
                    self.adapter[f"{name}_b"] = torch.zeros(rows, RANK, requires_grad=True)

    def linear(self, x: Tensor, layer: int, group: int) -> list[Tensor]:
        matrix, transposed, sizes = self.matrices[layer, group]
        products = torch.split(FrozenProduct.apply(x, matrix, transposed), sizes, 1)
        if transposed is None:
            return list(products)
        a, b = ([self.adapter[f"blk.{layer}.{part}.weight.lora_{half}"] for part in GROUPS[group]] for half in "ab")
        narrow = torch.split(x @ torch.cat(a).T * (ALPHA / RANK), RANK, 1)
        return [torch.addmm(*each[:2], each[2].T) for each in zip(products, narrow, b, strict=True)]

    def norm(self, x: Tensor, name: str) -> Tensor:
        return F.rms_norm(x, x.shape[-1:], self.weights[name], self.epsilon)

    def run(self, tokens: Tensor, positions: Tensor, mask: Tensor, cache: Cache) -> tuple[Tensor, Cache]:
        """Each token's last state, and each layer's keys and values. `mask` says which tokens each one sees."""
        turns = torch.polar(torch.ones(1), positions[:, None, None] * self.frequencies)

        def heads(x: Tensor, is_turned: bool) -> Tensor:
            if is_turned:
                x = torch.view_as_real(torch.view_as_complex(x.reshape(len(x), -1, self.width // 2, 2)) * turns)
            return x.reshape(len(x), -1, self.width).transpose(0, 1)[None]

        x, written = self.weights["token_embd"][tokens], []
        for layer in range(self.layers):
            q, k, v = self.linear(self.norm(x, f"blk.{layer}.attn_norm"), layer, 0)
            q, k, v = heads(q, True), heads(k, True), heads(v, False)
            if cache:
                k, v = torch.cat([cache[layer][0], k], 2), torch.cat([cache[layer][1], v], 2)
            written.append((k, v))
            attended = attend(q, k, v, mask)[0].transpose(0, 1).reshape(len(x), -1)
            x = x + self.linear(attended, layer, 1)[0]
            gate, up = self.linear(self.norm(x, f"blk.{layer}.ffn_norm"), layer, 2)
            x = x + self.linear(F.silu(gate) * up, layer, 3)[0]
        return x, written

    def logits(self, states: Tensor) -> Tensor:
        return F.linear(self.norm(states, "output_norm"), self.weights["token_embd"])

    def load_adapter(self, path: Path) -> None:
        for tensor in gguf.GGUFReader(path).tensors:
            self.adapter[tensor.name].data.copy_(torch.tensor(tensor.data))

    def save_adapter(self, path: Path) -> None:
        writer = gguf.GGUFWriter(path, "llama")
        writer.add_type(gguf.GGUFType.ADAPTER)
        writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
        writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
        for name, matrix in self.adapter.items():
            writer.add_tensor(name, matrix.detach().numpy().astype(np.float16))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()


def attend(q: Tensor, k: Tensor, v: Tensor, mask: Tensor) -> Tensor:
    """Most tokens cannot see each other, so each block of queries is given only the keys that it needs."""
    blocks = []
    for queries, rows in zip(torch.split(q, 256, 2), torch.split(mask, 256), strict=True):
        seen = rows.any(0).nonzero()[:, 0]
        keys, values = k.index_select(2, seen), v.index_select(2, seen)
        blocks.append(F.scaled_dot_product_attention(queries, keys, values, rows[:, seen], enable_gqa=True))
    return torch.cat(blocks, 2)
