"""Fine-tunes the sentence tagger on the annotated requests of requests/, and writes words/files/tagger.npz.

    ./run exec python src/planbridge_planner/tools/train_tagger.py ../shared/data/alfred/train.tsv

It needs the extra `models`, and about 25 minutes of one core with bfloat16. The file holds only what fine-tuning has
changed. The pretrained encoder is beside it in encoder.npz, which is written if it is missing.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from annotated import SLOTS, Example, Requests, from_alfred
from transformers import AutoModel, AutoTokenizer

from planbridge_planner.language.learned.tagger import WEIGHTS
from planbridge_planner.words.encoder import MAX_PIECES, PRETRAINED, WordPieces

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32
NO_DROPOUT = {"attention_probs_dropout_prob": 0, "hidden_dropout_prob": 0}  # each example is new, and it is slow
HEADS = ("begins", "intent", "slot", "opens")


class Model(torch.nn.Module):
    def __init__(self, intents: int) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(ENCODER, add_pooling_layer=False, **NO_DROPOUT)
        for part in (self.bert.embeddings, self.bert.encoder.layer[0]):
            part.requires_grad_(False)
        pieces = sorted(AutoTokenizer.from_pretrained(ENCODER).get_vocab().items(), key=lambda item: item[1])
        usable = [(piece, number) for piece, number in pieces if piece.isascii() and not piece.startswith("[unused")]
        self.pieces = [piece for piece, _ in usable]
        table = self.bert.embeddings.word_embeddings.weight.detach()[[number for _, number in usable]]
        # Frozen, so that a word that training never met stays near its like.
        self.bert.embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(table)
        self.pretrained = {name: tensor.clone() for name, tensor in self.bert.state_dict().items()}
        sizes = zip(HEADS, (2, intents, len(SLOTS), 2), strict=True)
        self.heads = torch.nn.ModuleDict({name: torch.nn.Linear(table.shape[1], size) for name, size in sizes})

    def forward(self, batch: list[Example]) -> tuple[torch.Tensor, int]:
        """The loss, and how many examples have every tag right."""
        width = max(len(example.ids) for example in batch)
        ids = torch.tensor([example.ids + [0] * (width - len(example.ids)) for example in batch])
        rows = torch.tensor([row for row, example in enumerate(batch) for _ in example.starts])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.bert(ids, ids > 0).last_hidden_state
        states = states[rows, [start for example in batch for start in example.starts]].float()
        loss, wrong = torch.zeros(()), set[int]()
        for name, head in self.heads.items():
            scores, tags = head(states), torch.tensor([tag for example in batch for tag in example.tags[name]])
            loss = loss + torch.nn.functional.cross_entropy(scores, tags, ignore_index=-1)
            wrong.update(rows[(scores.argmax(1) != tags) & (tags >= 0)].tolist())
        return loss, len(batch) - len(wrong)


def batches(examples: list[Example], luck: random.Random) -> list[list[Example]]:
    """Of like length, so that little is spent on padding."""
    examples = sorted((it for it in examples if len(it.ids) <= MAX_PIECES), key=lambda it: len(it.ids))
    cut = [examples[at : at + BATCH] for at in range(0, len(examples), BATCH)]
    return luck.sample(cut, len(cut))


def train(model: Model, requests: Requests, total: int, luck: random.Random) -> Iterator[int]:
    groups = [
        {"params": [it for it in model.bert.parameters() if it.requires_grad]},
        {"params": model.heads.parameters()},
    ]
    optimiser, steps = torch.optim.AdamW(groups, fused=True), total // BATCH
    pace = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [2e-4, 3e-3], steps, pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    while True:
        model.train()
        for batch in batches([requests.example(luck) for _ in range(BATCH * 250)], luck):
            model(batch)[0].backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            if pace.last_epoch + 1 == steps:
                yield total
                return
            pace.step()
        yield pace.last_epoch * BATCH


def packed(name: str, tensor: torch.Tensor, levels: int) -> dict[str, Any]:
    """A matrix as whole numbers up to `levels`, with a scale for each row. Fewer levels compress better."""
    array = tensor.numpy()[: MAX_PIECES if "position" in name else None]
    if array.ndim < 2:
        return {name: array}
    scale = np.abs(array).max(1, keepdims=True) / levels
    return {name: np.round(array / scale).astype(np.int8), f"{name}.scale": scale}


def save_pretrained(model: Model) -> None:
    arrays: dict[str, Any] = {"pieces": np.frombuffer(" ".join(model.pieces).encode(), np.uint8)}
    for name, tensor in model.pretrained.items():
        arrays |= packed(name, tensor, 25 if "word_embeddings" in name else 63)
    np.savez_compressed(PRETRAINED, **arrays)


def save(model: Model, requests: Requests, file: Path) -> None:
    arrays: dict[str, Any] = {"intents": " ".join(requests.intents), "slots": " ".join(SLOTS)}
    wordings = "\n".join(" ".join(sorted(words)) for words in requests.wordings())
    arrays["wordings"] = np.frombuffer(wordings.encode(), np.uint8)
    for name, tensor in model.bert.state_dict().items():
        if (change := tensor - model.pretrained[name]).any():
            arrays |= packed(name, change, 4)
    for name, tensor in model.heads.state_dict().items():
        arrays |= packed(name, tensor, 127)
    np.savez_compressed(file, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=160_000)
    parser.add_argument("alfred", type=Path, help="ALFRED's training texts, as train.tsv")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options, luck, began = parser.parse_args(), random.Random(0), time.monotonic()
    torch.manual_seed(0)
    requests = Requests(Path(__file__).with_name("requests"), from_alfred(options.alfred, luck))
    model = Model(len(requests.intents))
    if not PRETRAINED.exists():
        save_pretrained(model)
    requests.pieces = WordPieces(model.pieces)
    held_out = batches([requests.written(line, luck) for line in requests.held_out], luck)
    for seen in train(model, requests, options.examples, luck):
        with torch.no_grad():
            right = sum(model.eval()(batch)[1] for batch in held_out) / len(requests.held_out)
        print(f"{seen} examples, {time.monotonic() - began:.0f} s: {right:.1%} of unseen lines all right", flush=True)
        save(model, requests, options.out)


if __name__ == "__main__":
    main()
