"""Times the batches of BenchmarkGPUBatches in PyTorch Geometric, once its results match ours.

The weights and the batch's graph stay on the device, and the adjacency is normalised once for all
three layers. A timed call sends what differs between states, and fetches the results, as ours does.
"""

import argparse
import copy
import itertools
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.utils.benchmark import Timer
from torch_geometric.nn import GCNConv
from torch_geometric.utils import coalesce, scatter

Tensors = dict[str, Tensor]
TOLERANCE = 1e-4
INPUTS = ("alive", "features", "candidates", "pair_features")


class Graphs:
    """Copies of one graph, as a disjoint union. A dead edge stays, with weight zero."""

    def __init__(self, graph: Tensors, copies: int, sparse: bool) -> None:
        self.sparse = sparse
        self.kinds: list[int] = graph["kinds"].long().tolist()
        self.nodes = sum(self.kinds)
        occurrences, domains = graph["occurrences"].long(), graph["domains"].long()
        device = domains.device
        loops = torch.arange(self.nodes, device=device)[:, None].expand(-1, 2)
        fixed = torch.cat([loops, occurrences, occurrences.flip(1)])
        gates = torch.arange(len(domains), device=device).repeat(2)
        # An edge's columns: how often it is listed, and its place in "alive". The place past the end is always alive.
        columns = torch.cat([
            torch.tensor([1, len(domains)], device=device).expand(len(fixed), 2),
            torch.stack([torch.ones_like(gates), gates], 1),
        ])
        edges, columns = coalesce(torch.cat([fixed, domains, domains.flip(1)]).T, columns, self.nodes)
        self.counts, self.gates = columns[:, 0].float(), columns[:, 1].clamp(max=len(domains))
        self.offsets = self.nodes * torch.arange(copies, device=device)
        self.edges = (edges[:, None, :] + self.offsets[:, None]).flatten(1)
        self.starts = torch.searchsorted(self.edges[0], torch.arange(copies * self.nodes + 1, device=device))

    def adjacency(self, alive: Tensor) -> tuple[Tensor, Tensor | None]:
        """The arguments of GCNConv that follow the features."""
        total = len(alive) * self.nodes
        weights = (nn.functional.pad(alive.float(), (0, 1), value=1)[:, self.gates] * self.counts).flatten()
        rows, cols = self.edges
        scales = scatter(weights, rows, dim_size=total).rsqrt()
        weights = scales[rows] * weights * scales[cols]
        if self.sparse:
            return torch.sparse_csr_tensor(self.starts, cols, weights, (total, total), check_invariants=False), None
        return self.edges, weights


def linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    layer = nn.Linear(*weight.shape)
    layer.load_state_dict({"weight": weight.T, "bias": bias[0]})
    return layer


class Network(nn.Module):
    def __init__(self, weights: Tensors) -> None:
        super().__init__()
        self.convolutions, self.own = nn.ModuleList(), nn.ModuleList()
        for name in ("convolution1", "convolution2", "convolution3"):
            weight = weights[f"{name}.weight"]
            convolution = GCNConv(*weight.shape, normalize=False, bias=False)
            convolution.load_state_dict({"lin.weight": weight.T})
            self.convolutions.append(convolution)
            self.own.append(linear(weights[f"{name}.side_weight"], weights[f"{name}.bias"]))

        def head(name: str, *parts: str) -> nn.Module:
            hidden = linear(torch.cat([weights[f"{name}.hidden.{part}"] for part in parts]), weights[f"{name}.hidden.bias"])
            return nn.Sequential(hidden, nn.ReLU(), linear(weights[f"{name}.output.weight"], weights[f"{name}.output.bias"]))

        self.policy, self.value = head("policy", "weight", "side_weight"), head("value", "weight")

    def forward(self, graphs: Graphs, batch: Tensors) -> tuple[Tensor, Tensor]:
        adjacency, x = graphs.adjacency(batch["alive"]), batch["features"].flatten(0, 1)
        for convolution, own in zip(self.convolutions, self.own):
            x = (convolution(x, *adjacency) + own(x)).relu()
        kinds = x.unflatten(0, (-1, graphs.nodes)).split(graphs.kinds, 1)
        value = self.value(torch.cat([kind.mean(1) for kind in kinds], 1))
        ends = x[batch["candidates"] + graphs.offsets[:, None, None]].flatten(2)
        return value, self.policy(torch.cat([ends, batch["pair_features"]], 2))[..., 0]


def send(batch: Tensors, device: torch.device, *names: str) -> Tensors:
    return {name: batch[name].to(device, non_blocking=True) for name in names}


@torch.no_grad()
def forward(network: nn.Module, graphs: Graphs, batch: Tensors) -> Tensors:
    value, scores = network(graphs, send(batch, graphs.edges.device, *INPUTS))
    return {"value": value.cpu(), "scores": scores.cpu(), "priors": scores.softmax(1).cpu()}


def gradient(network: nn.Module, graphs: Graphs, batch: Tensors) -> Tensors:
    batch = send(batch, graphs.edges.device, *INPUTS, "targets", "policy")
    value, scores = network(graphs, batch)
    target, value_weight, chosen, q, q_weight, policy_weight = batch["targets"].split(1, 1)
    loss = (
        value_weight * (value - target).square()
        + q_weight * (scores.gather(1, chosen.long()) - q).square()
        - policy_weight * (batch["policy"] * scores.log_softmax(1)).sum(1, keepdim=True)
    )
    parts = torch.autograd.grad(loss.mean(), list(network.parameters()))
    torch.cat([part.flatten() for part in parts]).cpu()  # our gradient also ends on the host
    return {"loss": loss.detach().cpu()}


def load_states(folder: Path, pinned: bool) -> Tensors:
    states = [load_file(path) for path in sorted(folder.glob("state*.safetensors"))]
    batch = {name: torch.stack([state[name] for state in states]) for name in states[0]}
    batch["alive"], batch["candidates"] = batch["alive"].bool(), batch["candidates"].long()
    return {name: tensor.pin_memory() if pinned else tensor for name, tensor in batch.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what `gpu-checks -export` wrote")
    parser.add_argument("--device", type=torch.device, default="cuda")
    parser.add_argument("--seconds", type=float, default=1, help="the least time for each measurement")
    parser.add_argument("--compile", action="store_true", help="also time the edge list under torch.compile")
    args = parser.parse_args()
    on_gpu = args.device.type == "cuda"
    if on_gpu and not torch.cuda.is_available():
        parser.error("PyTorch finds no GPU; --device cpu runs without one")
    if not (weights := args.folder / "weights.safetensors").is_file():
        parser.error(f"{weights} is missing")
    network = Network(load_file(weights)).to(args.device)

    for folder in sorted(args.folder.glob("edges=*"), key=lambda path: (len(path.name), path.name)):
        graph, states = load_file(folder / "graph.safetensors", str(args.device)), load_states(folder, on_gpu)
        for size in (4**k for k in range(7) if 4**k <= len(states["value"])):
            batch = {name: tensor[:size] for name, tensor in states.items()}
            forms: dict[str, nn.Module] = {"csr": network, "edges": network}
            if args.compile:
                # Past a few shapes, torch.compile would quietly stop compiling.
                torch.compiler.reset()
                forms["compiled"] = copy.deepcopy(network)
                forms["compiled"].compile(dynamic=False)
            for task, form in itertools.product((forward, gradient), forms):
                name = f"{folder.name}/batch={size}/{task.__name__}/pyg-{form}"
                call = partial(task, forms[form], Graphs(graph, size, sparse=form == "csr"), batch)
                for key, got in call().items():
                    distance = ((got - batch[key]).abs() / batch[key].abs().clamp(min=1)).max().item()
                    if not distance <= TOLERANCE:
                        raise SystemExit(f"{name}: {key} differs from ours by {distance:.2g}")
                timer = Timer("call()", globals={"call": call}, num_threads=torch.get_num_threads())
                seconds = timer.blocked_autorange(min_run_time=args.seconds).mean
                print(f"{name:48} {1e9 * seconds:14.0f} ns/op {size / seconds:12.1f} states/s", flush=True)


if __name__ == "__main__":
    main()
