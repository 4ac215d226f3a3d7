"""The basin map and the α–β map in NumPy, vectorised over all cells, for BenchmarkMapsAgainstNumPy.

usage: numpy_maps.py basins SURFACE STEPS ALPHA < across, up
       numpy_maps.py alpha-beta SURFACE STEPS X Y < alphas, betas
The input is float64. The output is the best time in nanoseconds and the number of cells that end at a minimum.
"""
import sys
import time

import numpy as np


def himmelblau(x, y):
    a, b = x * x + y - 11, x + y * y - 7
    return 4 * x * a + 2 * b, 2 * a + 4 * y * b


def rastrigin(x, y):
    return 2 * x + 20 * np.pi * np.sin(2 * np.pi * x), 2 * y + 20 * np.pi * np.sin(2 * np.pi * y)


def rosenbrock(x, y):
    a = 200 * (y - x * x)
    return 2 * (x - 1 - x * a), a


def beale(x, y):
    square = y * y
    a, b, c = y - 1, square - 1, square * y - 1
    p, q, r = 1.5 + x * a, 2.25 + x * b, 2.625 + x * c
    return 2 * (p * a + q * b + r * c), 2 * x * (p + 2 * q * y + 3 * r * square)


def bowl(x, y):
    return x, 10 * y


MINIMA = {
    himmelblau: [(3, 2), (-2.805118, 3.131313), (-3.779310, -3.283186), (3.584428, -1.848127)],
    rosenbrock: [(1, 1)],
    beale: [(3, 0.5)],
    bowl: [(0, 0)],
}


def is_near(x, y, at):
    return (abs(x - at[0]) <= 0.01 * max(abs(at[0]), 0.1)) & (abs(y - at[1]) <= 0.01 * max(abs(at[1]), 0.1))


def basins(gradient, steps, x, y, alpha):
    for _ in range(steps):
        dx, dy = gradient(x, y)
        x, y = x - alpha * dx, y - alpha * dy
    if gradient is rastrigin:
        return np.sum(np.hypot(*gradient(x, y)) < 0.1)
    return sum(np.sum(is_near(x, y, at)) for at in MINIMA[gradient])


def alpha_beta(gradient, steps, alpha, beta, x, y):
    x, y = np.full_like(alpha, x), np.full_like(alpha, y)
    vx, vy, arrived = np.zeros_like(x), np.zeros_like(x), np.zeros(len(x), int)
    for step in range(1, steps + 1):
        dx, dy = gradient(x, y)
        vx, vy = beta * vx + dx, beta * vy + dy
        x, y = x - alpha * vx, y - alpha * vy
        arrived[~is_near(x, y, MINIMA[gradient][0])] = step + 1
    return np.sum(arrived <= steps)


def main():
    picture = {"basins": basins, "alpha-beta": alpha_beta}[sys.argv[1]]
    gradient, steps = globals()[sys.argv[2]], int(sys.argv[3])
    across, up = (grid.ravel() for grid in np.meshgrid(*np.frombuffer(sys.stdin.buffer.read(), "<f8").reshape(2, -1)))
    times = []
    with np.errstate(all="ignore"):
        for _ in range(15):
            began = time.perf_counter_ns()
            count = picture(gradient, steps, across, up, *map(float, sys.argv[4:]))
            times.append(time.perf_counter_ns() - began)
    print(min(times), count)


main()
