"""Writes reference.json from the textbook formulas, with mpmath at 120 digits: python reference.py > reference.json"""

import json
from collections.abc import Callable

import mpmath as mp

mp.mp.dps = 120
Number = mp.mpf
# The density, P(Y <= y) and P(Y > y).
Values = tuple[Number, Number, Number]


def hazard(density: Number, total: Number) -> Values:
    return density, -mp.expm1(-total), mp.exp(-total)


def gamma_tails(a: Number, x: Number) -> tuple[Number, Number]:
    if x > a + 40 * mp.sqrt(a):
        upper = mp.gammainc(a, x, mp.inf, regularized=True)
        return 1 - upper, upper
    series = mp.hyp1f1(1, a + 1, x, maxterms=10**7)
    lower = mp.exp(a * mp.log(x) - x - mp.loggamma(a + 1)) * series
    return lower, 1 - lower


def beta_tails(a: Number, b: Number, x: Number, rest: Number) -> tuple[Number, Number]:
    if x > 0.9 and (b < 100 and a * rest < 100 or x > a / (a + b)) or 0.1 < x and x > a / (a + b):
        return beta_tails(b, a, rest, x)[::-1]
    term, total, n = mp.mpf(1), mp.mpf(0), 0
    while term > total * mp.eps:
        total, term, n = total + term, term * (a + b + n) / (a + 1 + n) * x, n + 1
    lower = x**a * rest**b / (a * mp.beta(a, b)) * total
    return lower, 1 - lower


def normal(y: Number, mean: Number, sd: Number) -> Values:
    return mp.npdf(y, mean, sd), mp.ncdf((y - mean) / sd), mp.ncdf((mean - y) / sd)


def lognormal(y: Number, mean: Number, sd: Number) -> Values:
    density, lower, upper = normal(mp.log(y), mean, sd)
    return density / y, lower, upper


def exponential(y: Number, rate: Number) -> Values:
    return hazard(rate * mp.exp(-rate * y), rate * y)


def gamma(y: Number, shape: Number, rate: Number) -> Values:
    return (rate * y) ** shape / y * mp.exp(-rate * y) / mp.gamma(shape), *gamma_tails(shape, rate * y)


def weibull(y: Number, shape: Number, scale: Number) -> Values:
    total = (y / scale) ** shape
    return hazard(shape / y * total * mp.exp(-total), total)


def beta(y: Number, a: Number, b: Number) -> Values:
    return y ** (a - 1) * (1 - y) ** (b - 1) / mp.beta(a, b), *beta_tails(a, b, y, 1 - y)


def uniform(y: Number, low: Number, high: Number) -> Values:
    return 1 / (high - low), (y - low) / (high - low), (high - y) / (high - low)


def laplace(y: Number, location: Number, scale: Number) -> Values:
    tail = mp.exp(-abs(y - location) / scale) / 2
    return (tail / scale, tail, 1 - tail) if y < location else (tail / scale, 1 - tail, tail)


def student(y: Number, df: Number, location: Number, scale: Number) -> Values:
    z = (y - location) / scale
    density = (1 + z * z / df) ** (-(df + 1) / 2) / (mp.sqrt(df) * mp.beta(df / 2, 0.5) * scale)
    tail = beta_tails(df / 2, mp.mpf(0.5), df / (df + z * z), z * z / (df + z * z))[0] / 2
    return (density, tail, 1 - tail) if z < 0 else (density, 1 - tail, tail)


def cauchy(y: Number, location: Number, scale: Number) -> Values:
    return student(y, mp.mpf(1), location, scale)


def gev(y: Number, location: Number, scale: Number, shape: Number) -> Values:
    z = (y - location) / scale
    total = (1 + shape * z) ** (-1 / shape) if shape else mp.exp(-z)
    return total ** (shape + 1) * mp.exp(-total) / scale, mp.exp(-total), -mp.expm1(-total)


def gumbel(y: Number, location: Number, scale: Number) -> Values:
    return gev(y, location, scale, mp.mpf(0))


def pareto(y: Number, low: Number, shape: Number) -> Values:
    return hazard(shape / y * (low / y) ** shape, shape * mp.log(y / low))


def binomial(y: Number, n: Number, p: Number) -> Values:
    return mp.binomial(n, y) * p**y * (1 - p) ** (n - y), *beta_tails(y + 1, n - y, p, 1 - p)[::-1]


def bernoulli(y: Number, p: Number) -> Values:
    return binomial(y, mp.mpf(1), p)


def poisson(y: Number, mean: Number) -> Values:
    return mean**y * mp.exp(-mean) / mp.factorial(y), *gamma_tails(y + 1, mean)[::-1]


def geometric(y: Number, p: Number) -> Values:
    return hazard(p * (1 - p) ** y, -(y + 1) * mp.log(1 - p))


def negbinomial(y: Number, mean: Number, size: Number) -> Values:
    p = size / (size + mean)
    return mp.binomial(y + size - 1, y) * p**size * (1 - p) ** y, *beta_tails(size, y + 1, p, 1 - p)


CASES: list[tuple[Callable[..., Values], list[float], list[float]]] = [
    (normal, [0, 1], [-1e4, -8.1, -7.9, 0.3, 9, 37]),
    (lognormal, [1, 0.5], [1e-200, 2, 1e9]),
    (exponential, [2e-12], [1e-300, 3e11, 1e20]),
    (gamma, [0.7, 0.0065], [1e-250, 100, 1e7]),
    (gamma, [1e-3, 1], [1e-5, 3]),
    (gamma, [3, 1], [3.9, 4.1]),
    (gamma, [1e5, 2], [45000, 50000, 50100, 60000]),
    (gamma, [2e7, 1], [1.985e7, 2.0001e7]),
    (weibull, [1.4, 9], [1e-250, 7, 1e6]),
    (beta, [0.5, 2.5], [1e-100, 0.3, 1 - 1e-12]),
    (beta, [3000, 7000], [0.1, 0.301, 0.6]),
    (uniform, [-1, 3], [0.5]),
    (laplace, [1, 2], [-3000, 0, 70]),
    (cauchy, [1, 2], [-1e30, 0, 1e9]),
    (student, [2.1, 27, 4], [-1e70, -44, 27.00001, 30, 1e6]),
    (student, [0.2, 0, 1], [3]),
    (student, [500, 0, 1], [-40, 1.5, 2]),
    (student, [1e13, 0, 1], [-6, 0.5, 2]),
    (gumbel, [1, 2], [-20, 2, 2000]),
    (gev, [3.9, 0.2, -0.05], [2, 4.2, 7.8]),
    (gev, [0, 1, 0.5], [-1.99, 1, 1e40]),
    (gev, [0, 1, 1e-12], [-2, 30]),
    (pareto, [2, 3], [2.001, 1e200]),
    (bernoulli, [1e-20], [0]),
    (binomial, [10, 0.7], [0, 7, 9]),
    (binomial, [1e6, 0.3], [250000, 300100, 310000]),
    (poisson, [0.61], [0, 2, 400]),
    (poisson, [1e6], [0, 999000, 1100000]),
    (geometric, [1e-9], [0, 1e13]),
    (negbinomial, [16, 1.07], [0, 9, 2000]),
    (negbinomial, [3, 1e13], [0, 2, 30]),
    (negbinomial, [0.01, 1e-14], [0, 5]),
    (gamma, [9e-4, 1], [0.5]),
    (beta, [1e-12, 0.3], [0.4]),
    (negbinomial, [1e9, 0.5], [3]),
]


def describe(family: Callable[..., Values], args: list[float], y: float, part: int) -> dict[str, object]:
    def log_value(*values: Number) -> Number:
        parts = family(mp.mpf(y), *values)
        other = parts[3 - part] if part else 1
        return mp.log1p(-other) if other < 0.5 else mp.log(parts[part])

    gradient, curvature = [], []
    centre = log_value(*map(mp.mpf, args))
    for j, value in enumerate(args):
        step = mp.mpf(10) ** -25 * (abs(value) or 1)
        up, down = (log_value(*(mp.mpf(a) + s * (k == j) for k, a in enumerate(args))) for s in (step, -step))
        gradient.append(float((up - down) / (2 * step)))
        curvature.append(float((up - 2 * centre + down) / step**2))
    return {"family": family.__name__, "args": args, "y": y, "event": ["exactly", "at most", "above"][part],
            "value": float(centre), "gradient": gradient, "curvature": curvature}


rows = [describe(family, args, y, part) for family, args, ys in CASES for y in ys for part in range(3)]
print("[\n" + ",\n".join(json.dumps(row) for row in rows) + "\n]")
