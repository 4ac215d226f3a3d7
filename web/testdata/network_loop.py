"""The NumPy and PyTorch loops that BenchmarkNetworkAgainstPython runs beside the engine: tanh layers and log-loss.

usage: network_loop.py numpy|torch SIZES ROWS ALPHA STEPS < columns and start
The input is float64 columns, the target last, and then the starting parameters.
The output is the best time in nanoseconds and the last loss.
"""
import sys
import time

import numpy as np


def by_numpy(X, y, layers, alpha, steps):
    """A layer's outputs have a row for each unit, which suits NumPy better than a row for each point."""
    layers, losses = [(W.copy(), b[:, None].copy()) for W, b in layers], []
    for _ in range(steps + 1):
        outputs = [X]
        for W, b in layers[:-1]:
            z = W @ outputs[-1]
            z += b
            outputs.append(np.tanh(z, out=z))
        W, b = layers[-1]
        p = 1 / (1 + np.exp(-(W @ outputs[-1] + b)[0]))
        losses.append(-(y @ np.log(p) + (1 - y) @ np.log(1 - p)) / len(y))
        delta = ((p - y) * (alpha / len(y)))[None]
        for (W, b), a in zip(reversed(layers), reversed(outputs)):
            W_step, b_step = delta @ a.T, delta.sum(axis=1, keepdims=True)
            if a is not X:
                delta = W.T @ delta
                delta *= 1 - a * a
            W -= W_step
            b -= b_step
    return losses


def by_torch(X, y, layers, alpha, steps):
    import torch

    modules = []
    for W, b in layers:
        linear = torch.nn.Linear(*reversed(W.shape), dtype=torch.float64)
        linear.load_state_dict({"weight": torch.tensor(W), "bias": torch.tensor(b)})
        modules += [linear, torch.nn.Tanh()]
    network = torch.nn.Sequential(*modules[:-1])
    X, y = torch.tensor(X.T), torch.tensor(y)[:, None]
    optimizer, score, losses = torch.optim.SGD(network.parameters(), lr=alpha), torch.nn.BCEWithLogitsLoss(), []
    for _ in range(steps + 1):
        optimizer.zero_grad()
        loss = score(network(X), y)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


def main():
    descend = {"numpy": by_numpy, "torch": by_torch}[sys.argv[1]]
    sizes = [int(size) for size in sys.argv[2].split("-")]
    rows, alpha, steps = int(sys.argv[3]), float(sys.argv[4]), int(sys.argv[5])
    table, params = np.split(np.frombuffer(sys.stdin.buffer.read(), "<f8"), [rows * (sizes[0] + 1)])
    X, y = table[:-rows].reshape(-1, rows), table[-rows:]
    layers = []
    for inputs, units in zip(sizes, sizes[1:]):
        layer, params = np.split(params, [units * (inputs + 1)])
        layer = layer.reshape(units, -1)
        layers.append((layer[:, 1:], layer[:, 0]))
    descend(X, y, layers, alpha, 10)  # imports and warms up
    times = []
    for layout in (X, np.asfortranarray(X)):  # each gets whichever suits it
        for _ in range(max(1, min(5, 10_000 // rows))):
            began = time.perf_counter_ns()
            losses = descend(layout, y, layers, alpha, steps)
            times.append(time.perf_counter_ns() - began)
    print(min(times), float(losses[-1]))


main()
