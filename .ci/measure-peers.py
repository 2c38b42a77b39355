"""Times our fits beside Python's libraries on the same simulated data, and prints a Markdown table.

Usage: python measure-peers.py PATH-OF-likelihoodlab-cli
It needs NumPy, SciPy, scikit-learn, statsmodels, hmmlearn and iminuit.
"""

import json
import logging
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from hmmlearn.hmm import GaussianHMM
from iminuit import Minuit
from numpy.typing import NDArray
from scipy import special, stats
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.mixture import GaussianMixture

ROWS = 100_000
REPEATS = 5
random = np.random.default_rng(1)

Array = NDArray[np.float64]
# A peer fits, and returns a function for log L, so that working that out is not timed.
Peer = Callable[[], Callable[[], float]]


@dataclass
class Work:
    title: str
    columns: dict[str, Array]
    arguments: list[str]
    peers: dict[str, Peer]
    start: dict[str, object] = field(default_factory=dict)


def mixture(rows: int, components: int, steps: int) -> Work:
    centres = random.normal(0, 3, (components, 2))
    points = centres[random.integers(components, size=rows)] + random.normal(size=(rows, 2))
    weights = np.full(components, 1 / components)
    means = centres + random.normal(size=centres.shape)
    identities = np.stack([np.eye(2)] * components)

    def scikit_learn() -> Callable[[], float]:
        fit = GaussianMixture(
            components, tol=0, reg_covar=0, max_iter=steps, init_params="random_from_data",
            weights_init=weights, means_init=means, precisions_init=identities,
        ).fit(points)
        return lambda: rows * fit.score(points)

    return Work(
        f"Mixture: {rows:,} points in 2 dimensions, {components} components, {steps} steps",
        {"a": points[:, 0], "b": points[:, 1]},
        ["mixture", "--x", "a,b", "--components", str(components), "--steps", str(steps)],
        {"scikit-learn": scikit_learn},
        {"weights": weights.tolist(), "means": means.tolist(), "covariances": identities.tolist()},
    )


def hidden_markov() -> Work:
    steps = 20
    moves = (random.random(ROWS) < 0.1) * random.integers(1, 3, ROWS)
    values = 2.0 * (np.cumsum(moves) % 3) + random.normal(size=ROWS)
    initial = np.full(3, 1 / 3)
    transition = 0.1 + 0.7 * np.eye(3)
    means = np.array([-1.0, 1.5, 5.0])

    def hmmlearn() -> Callable[[], float]:
        fit = GaussianHMM(3, n_iter=steps, tol=-np.inf, init_params="", covars_prior=0, implementation="scaling")
        fit.startprob_ = initial
        fit.transmat_ = transition
        fit.means_ = means[:, None]
        fit.covars_ = np.ones((3, 1))
        fit.fit(values[:, None])
        return lambda: fit.score(values[:, None])

    return Work(
        f"HMM: {ROWS:,} values, 3 states, {steps} steps",
        {"y": values},
        ["hmm", "--x", "y", "--states", "3", "--steps", str(steps)],
        {"hmmlearn": hmmlearn},
        {"initial": initial.tolist(), "transition": transition.tolist(), "means": means.tolist(), "variances": [1] * 3},
    )


def logistic() -> Work:
    x = random.normal(size=(ROWS, 2))
    design = sm.add_constant(x)
    y = (random.random(ROWS) < special.expit(design @ [0.5, 1, -2])).astype(float)

    def scikit_learn() -> Callable[[], float]:
        fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8).fit(x, y)
        return lambda: stats.bernoulli.logpmf(y, fit.predict_proba(x)[:, 1]).sum()

    def statsmodels() -> Callable[[], float]:
        fit = sm.Logit(y, design).fit(disp=False)
        return lambda: fit.llf

    return Work(
        f"Logistic: {ROWS:,} points, 2 features",
        {"y": y, "a": x[:, 0], "b": x[:, 1]},
        ["logistic", "--y", "y", "--x", "a,b"],
        {"scikit-learn": scikit_learn, "statsmodels": statsmodels},
    )


def polynomial() -> Work:
    x = random.uniform(-1, 1, ROWS)
    y = np.sin(3 * x) + random.normal(0, 0.3, ROWS)

    def numpy() -> Callable[[], float]:
        squares = np.linalg.lstsq(np.vander(x, 10), y)[1][0]
        return lambda: -ROWS / 2 * (np.log(2 * np.pi * squares / ROWS) + 1)

    return Work(
        f"Regression of degree 9: {ROWS:,} points",
        {"x": x, "y": y},
        ["regression", "--y", "y", "--x", "x", "--degree", "9"],
        {"NumPy": numpy},
    )


def poisson() -> Work:
    x = random.normal(size=(ROWS, 10))
    design = sm.add_constant(x)
    y = random.poisson(np.exp(design @ random.normal(0, 0.2, 11))).astype(float)
    predictors = {f"x{j}": x[:, j] for j in range(10)}

    def scikit_learn() -> Callable[[], float]:
        fit = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-8).fit(x, y)
        return lambda: stats.poisson.logpmf(y, fit.predict(x)).sum()

    def statsmodels() -> Callable[[], float]:
        fit = sm.GLM(y, design, family=sm.families.Poisson()).fit()
        return lambda: fit.llf

    return Work(
        f"Poisson regression: {ROWS:,} rows, 10 predictors",
        {"y": y} | predictors,
        ["glm", "--y", "y", "--x", ",".join(predictors), "--family", "poisson", "--no-intervals"],
        {"scikit-learn": scikit_learn, "statsmodels": statsmodels},
    )


def iminuit(log_likelihood: Callable[[Array], float], truth: list[float], profiles: bool = False) -> Peer:
    def peer() -> Callable[[], float]:
        fit = Minuit(lambda theta: -log_likelihood(theta), np.array(truth))
        fit.errordef = Minuit.LIKELIHOOD
        fit.migrad()
        fit.hesse()
        if profiles:
            fit.minos(cl=0.95)
        return lambda: log_likelihood(np.array(fit.values))

    return peer


def student() -> Work:
    y = 10 + 2 * random.standard_t(4, ROWS)

    def log_likelihood(theta: Array) -> float:
        df, location, scale = theta
        constant = special.gammaln((df + 1) / 2) - special.gammaln(df / 2) - np.log(np.sqrt(np.pi * df) * scale)
        return ROWS * constant - (df + 1) / 2 * np.log1p(((y - location) / scale) ** 2 / df).sum()

    return Work(
        f"Typed: Student's t, {ROWS:,} values",
        {"y": y},
        ["model", "--model", "y ~ student(df, m, s)", "--no-intervals"],
        {"iminuit": iminuit(log_likelihood, [4, 10, 2])},
    )


def censored_weibull() -> Work:
    x = random.normal(size=ROWS)
    lifetime = np.exp(1 + 0.5 * x) * random.weibull(1.5, ROWS)
    watched = random.uniform(0, 8, ROWS)
    failed = (lifetime <= watched).astype(float)
    t = np.minimum(lifetime, watched)
    log_t = np.log(t)

    def log_likelihood(theta: Array) -> float:
        shape, a, b = theta
        log_hazard = shape * (log_t - a - b * x)  # of the cumulative hazard
        return (failed * (np.log(shape) - log_t + log_hazard) - np.exp(log_hazard)).sum()

    return Work(
        f"Typed: censored Weibull regression, {ROWS:,} rows",
        {"t": t, "x": x, "failed": failed},
        ["model", "--model", "t ~ weibull(k, exp(a + b*x))\ncensored above if failed = 0", "--no-intervals"],
        {"iminuit": iminuit(log_likelihood, [1.5, 1, 0.5])},
    )


def extremes() -> Work:
    y = stats.genextreme.rvs(-0.1, 4, 0.2, size=65, random_state=random)

    def log_likelihood(theta: Array) -> float:
        location, scale, shape = theta
        z = 1 + shape * (y - location) / scale
        if scale <= 0 or z.min() <= 0:
            return -1e10
        return (-np.log(scale) - (1 + 1 / shape) * np.log(z) - z ** (-1 / shape)).sum()

    return Work(
        "Typed: GEV, 65 values, with three profile intervals",
        {"y": y},
        ["model", "--model", "y ~ gev(m, s, k)"],
        {"iminuit": iminuit(log_likelihood, [4, 0.2, 0.1], profiles=True)},
    )


def our_command(program: str, work: Work, folder: Path) -> list[str]:
    table = folder / "data.csv"
    cells = np.column_stack(list(work.columns.values()))
    np.savetxt(table, cells, "%.17g", ",", header=",".join(work.columns), comments="")
    command = [program, "fit", *work.arguments, str(table), "--json", "--time"]
    if work.start:
        start = folder / "start.json"
        start.write_text(json.dumps(work.start))
        command += ["--start", str(start)]
    return command


def compare(command: list[str], work: Work) -> str:
    results = [json.loads(subprocess.check_output(command)) for _ in range(REPEATS)]
    ours = 1000 * statistics.median(result["seconds"] for result in results)
    theirs: dict[str, float] = {}
    for name, peer in work.peers.items():
        times = []
        for _ in range(REPEATS):
            began = time.perf_counter()
            log_likelihood = peer()
            times.append(time.perf_counter() - began)
        np.testing.assert_allclose(log_likelihood(), results[0]["log_likelihood"], 1e-6, 1e-3, err_msg=work.title)
        theirs[name] = 1000 * statistics.median(times)
    others = ", ".join(f"{name} {milliseconds:,.1f}" for name, milliseconds in theirs.items())
    return f"| {work.title} | {ours:.1f} | {others} | {min(theirs.values()) / ours:.1f} |"


def main() -> None:
    # EM is stopped before it converges, on purpose.
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    works = [
        mixture(1000, 3, 100), mixture(ROWS, 5, 30), hidden_markov(), logistic(), polynomial(), poisson(),
        student(), censored_weibull(), extremes(),
    ]
    print("| Work | Ours (ms) | Others (ms) | Times as fast as the fastest |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for work in works:
            print(compare(our_command(sys.argv[1], work, Path(folder)), work), flush=True)


if __name__ == "__main__":
    main()
