"""Trains a LoRA adapter on the model's own turns, in one pass. Run it again to resume from the last checkpoint."""

import argparse
import hashlib
import json
import random
import time
import warnings
from pathlib import Path
from typing import TypedDict

import torch
import torch.nn.functional as F
from torch import Tensor

from model import Cache, Model

WARM_UP_STEPS = 6
CHECKPOINT_STEPS = 4
# The instructions and tools are the same in most steps, so they are read again only this often, and get no gradient.
REREAD_STEPS = 4


class Turn(TypedDict):
    prompt: list[int]
    reply: list[int]
    weights: list[float]


class Step(TypedDict):
    name: str
    fixed: int
    turns: list[Turn]


def read_prefix(model: Model, tokens: tuple[int, ...]) -> Cache:
    if not tokens:
        return []
    with torch.no_grad():
        mask = torch.ones(len(tokens), len(tokens), dtype=torch.bool).tril()
        return model.run(torch.tensor(tokens), torch.arange(len(tokens)), mask, [])[1]


def loss_of(model: Model, step: Step, cache: Cache) -> Tensor:
    """Packs the turns into a tree, so that shared tokens, such as the table's summary, are computed once."""
    fixed = step["fixed"]
    nodes: dict[tuple[int, int, int], int] = {}
    scored: list[tuple[int, int, float]] = []
    for turn in step["turns"]:
        path = [-1]
        for position, token in enumerate((turn["prompt"] + turn["reply"])[fixed:-1], fixed):
            path.append(nodes.setdefault((path[-1], token, position), len(nodes)))
        scored += zip(path[-len(turn["reply"]) :], turn["reply"], turn["weights"], strict=True)

    # A token sees the fixed prefix, its ancestors and itself.
    mask = torch.cat([torch.ones(len(nodes), fixed), torch.eye(len(nodes))], 1).bool()
    for (parent, _, _), node in nodes.items():
        if parent >= 0:
            mask[node] |= mask[parent]
    _, tokens, positions = torch.tensor(list(nodes)).T
    states = model.run(tokens, positions, mask, cache)[0]
    places, targets, weights = (torch.tensor(column) for column in zip(*scored, strict=True))
    return (F.cross_entropy(model.logits(states[places]), targets, reduction="none") * weights).sum() / weights.sum()


def train(model: Model, steps: list[Step], count: int, rate: float, out: Path) -> None:
    optimiser = torch.optim.AdamW(model.adapter.values(), betas=(0.9, 0.98), weight_decay=0)
    # A checkpoint belongs to one list of steps, so changed examples start a new pass.
    checkpoint = out / f"checkpoint-{hashlib.sha256(json.dumps(steps).encode()).hexdigest()[:8]}.pt"
    done = 0
    if checkpoint.exists():
        done, adapter, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for name, matrix in adapter.items():
            model.adapter[name].data.copy_(matrix)

    caches: dict[tuple[int, ...], Cache] = {}
    for number, step in enumerate(steps[done:count], done + 1):
        began = time.monotonic()
        prefix = tuple(step["turns"][0]["prompt"][: step["fixed"]])
        if prefix not in caches:
            caches[prefix] = read_prefix(model, prefix)
        loss = loss_of(model, step, caches[prefix])
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.adapter.values(), 1)
        # The rate rises, stays level, and falls over the last two thirds.
        optimiser.param_groups[0]["lr"] = rate * min(number / WARM_UP_STEPS, 1, 1.52 - 1.5 * number / count)
        optimiser.step()
        optimiser.zero_grad()
        print(f"{number}/{count} {step['name']}: loss {loss.item():.3f}, {time.monotonic() - began:.0f} s", flush=True)

        if number % REREAD_STEPS == 0:
            caches.clear()
        if number % CHECKPOINT_STEPS == 0 or number == count:
            torch.save((number, model.adapter, optimiser.state_dict()), out / "partial")
            (out / "partial").replace(checkpoint)
            model.save_adapter(out / "partial")
            (out / "partial").replace(out / "adapter.gguf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path, help="the base model, as GGUF")
    parser.add_argument("out", type=Path, help="the folder that holds steps.json, and gets adapter.gguf")
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--rate", type=float, required=True, help="the highest learning rate")
    parser.add_argument("--steps", type=int, help="end the pass after this many steps")
    arguments = parser.parse_args()

    # PyTorch's 8-bit tensors are deprecated, which is why requirements.txt pins its version.
    warnings.filterwarnings("ignore", ".*quantized tensor creation")
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    if "fbgemm" in torch.backends.quantized.supported_engines:
        torch.backends.quantized.engine = "fbgemm"
    model = Model(arguments.weights)
    if arguments.start:
        model.load_adapter(arguments.start)
    steps: list[Step] = json.loads((arguments.out / "steps.json").read_text())
    random.Random(0).shuffle(steps)
    train(model, steps, min(arguments.steps or len(steps), len(steps)), arguments.rate, arguments.out)


if __name__ == "__main__":
    main()
