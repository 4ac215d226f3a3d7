"""The plain vectorised NumPy loop that BenchmarkAgainstNumPy runs beside the engine.

usage: numpy_loop.py MODEL ROWS ALPHA STEPS < columns
The input is float64 columns, the target last. The output is the best time in nanoseconds and the last loss.
"""
import sys
import time

import numpy as np


def linear(X, y, theta):
    error = X @ theta - y
    return error @ error / (2 * len(y)), error


def logistic(X, y, theta):
    p = 1 / (1 + np.exp(-(X @ theta)))
    return -(y @ np.log(p) + (1 - y) @ np.log(1 - p)) / len(y), p - y


def descend(score, X, y, alpha, steps):
    theta, losses = np.zeros(X.shape[1]), []
    for _ in range(steps + 1):
        loss, error = score(X, y, theta)
        losses.append(loss)
        theta = theta - alpha / len(y) * (X.T @ error)
    return losses


def main():
    score = {"linear": linear, "logistic": logistic}[sys.argv[1]]
    rows, alpha, steps = int(sys.argv[2]), float(sys.argv[3]), int(sys.argv[4])
    *features, y = np.frombuffer(sys.stdin.buffer.read(), "<f8").reshape(-1, rows)
    by_columns = np.array([np.ones(rows), *features]).T
    times = []
    for X in (by_columns, np.ascontiguousarray(by_columns)):  # NumPy gets whichever layout suits it
        for _ in range(max(1, min(20, 30_000 // rows))):
            began = time.perf_counter_ns()
            losses = descend(score, X, y, alpha, steps)
            times.append(time.perf_counter_ns() - began)
    print(min(times), float(losses[-1]))


main()
