"""Writes textbook.json: models as textbooks pose them, made-up data, and what SciPy gives for them.

    python textbook.py > textbook.json

Each log-likelihood is written again here with scipy.stats, and is climbed from the true parameters.
Standard errors come from finite differences, and interval ends from root finding on the profile.
"""
import json
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import exp, log, sqrt
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special, stats
from scipy.special import expit

Vector = NDArray[np.float64]
Function = Callable[[Vector], float]

warnings.filterwarnings("ignore")
rng = np.random.default_rng(12)
cases: list[dict[str, Any]] = []


def rounded(values: ArrayLike, digits: int = 4) -> Vector:
    return np.array([float(f"{x:.{digits}g}") for x in np.ravel(values)])


def slopes(f: Function, size: int, step: float) -> tuple[Vector, Vector]:
    """The gradient and the Hessian at the origin."""
    axes = np.eye(size) * step
    gradient = np.array([(8 * (f(a / 2) - f(-a / 2)) - f(a) + f(-a)) / (6 * step) for a in axes])
    hessian = np.array([[f(a + b) - f(a - b) - f(b - a) + f(-a - b) for b in axes] for a in axes])
    return gradient, hessian / (4 * step**2)


def simplex(f: Function, start: Vector, axes: Vector) -> Vector:
    size = axes.shape[1]
    for _ in range(4):
        options = {"initial_simplex": np.vstack([np.zeros(size), np.eye(size)]), "xatol": 1e-9, "fatol": 1e-12,
                   "maxfev": 1000 * size}
        start = start + axes @ optimize.minimize(
            lambda u: -f(start + axes @ u), np.zeros(size), method="Nelder-Mead", options=options).x
    return start


def newton(f: Function, top: Vector, root: Vector, steps: int) -> tuple[Vector, Vector]:
    """Polishes a maximum. root @ root.T tends to the covariance."""
    for _ in range(steps):
        gradient, hessian = slopes(lambda u: f(top + root @ u), root.shape[1], 1e-3)
        top = top - root @ np.linalg.solve(hessian, gradient)
        root = root @ np.linalg.inv(np.linalg.cholesky(-hessian)).T
    return top, root


def interval(f: Function, top: Vector, root: Vector, j: int) -> list[float]:
    near_a_wall = any(np.isinf(f(top + side * axis)) for axis in root.T for side in (-3, 3))
    std_error = np.linalg.norm(root[j])
    across = root @ np.linalg.svd(root[j:j + 1])[2][1:].T
    across[j] = 0
    tangent = root @ root[j] / std_error

    def excess(z: float) -> float:
        best = top
        for _ in range(4):
            best = best + tangent * z / 4
            if len(top) > 1:
                best = best + across @ optimize.minimize(lambda u: -f(best + across @ u), np.zeros(len(top) - 1)).x
        if len(top) > 1 and near_a_wall:
            best = simplex(f, best, across)
        return min(1e3, f(top) - f(best)) - stats.chi2.ppf(0.95, 1) / 2

    ends = []
    for side in (-1, 1):
        far = next(z for z in np.arange(1.5, 12, 0.5) if excess(side * z) > 0)
        ends.append(top[j] + std_error * optimize.brentq(excess, 0, side * far, xtol=1e-7))
    return ends


def record(name: str, text: str, columns: dict[str, Any], status: str, **expected: Any) -> None:
    listed = [{"name": key, "labels" if isinstance(values[0], str) else "values": np.asarray(values).tolist()}
              for key, values in columns.items()]
    cases.append({"name": name, "text": text, "columns": listed, "status": status} | expected)


def case(name: str, text: str, columns: dict[str, Any], terms: Callable[..., Any], truth: dict[str, float],
         status: str = "regular", findings: dict[str, str] | None = None, pinned: bool = True) -> None:
    """terms takes the values in the order of truth. The first gets an interval.
    pinned is False where equally good maxima leave only log L to compare."""
    def f(theta: Vector) -> float:
        value = float(np.sum(terms(*theta)))
        return value if np.isfinite(value) else -np.inf

    start = np.array(list(truth.values()), dtype=float)
    top = simplex(f, start, np.diag(start / 20))
    expected: dict[str, Any] = {"findings": findings or {}}
    if status == "regular":
        top, root = newton(f, top, np.diag(start / 20), 4)
    if status == "regular" and pinned:
        expected["stdErrors"] = dict(zip(truth, np.linalg.norm(root, axis=1)))
        expected["intervals"] = {next(iter(truth)): interval(f, top, root, 0)}
    if pinned:
        expected["estimates"] = dict(zip(truth, top))
    record(name, text, columns, status, logLikelihood=f(top), **expected)


def one_sample() -> None:
    y = rounded(rng.beta(2, 5, 40))
    case("beta", "y ~ beta(a, b)", {"y": y}, lambda a, b: stats.beta.logpdf(y, a, b), {"a": 2, "b": 5})
    y = rounded(rng.gumbel(3e7, 4e6, 40))
    case("Gumbel floods in litres", "y ~ gumbel(m, s)", {"y": y},
         lambda m, s: stats.gumbel_r.logpdf(y, m, s), {"m": 3e7, "s": 4e6})
    y = rounded(5e-9 + 1e-9 * rng.standard_cauchy(40))
    case("Cauchy in tiny units", "y ~ cauchy(m, s)", {"y": y},
         lambda m, s: stats.cauchy.logpdf(y, m, s), {"m": 5e-9, "s": 1e-9})
    y = rng.geometric(0.02, 40) - 1.0
    case("geometric", "y ~ geometric(p)", {"y": y}, lambda p: stats.geom.logpmf(y + 1, p), {"p": 0.02})
    y = rounded(rng.gamma(3, 2e8, 40))
    case("gamma by its mean and sd", "y ~ gamma(mu^2/sd^2, mu/sd^2); sd > 0", {"y": y},
         lambda mu, sd: stats.gamma.logpdf(y, mu**2 / sd**2, scale=sd**2 / mu), {"mu": 6e8, "sd": 3.5e8})
    y = rounded(rng.gamma(0.05, 1, 60))
    case("gamma of tiny shape", "y ~ gamma(k, r)", {"y": y},
         lambda k, r: stats.gamma.logpdf(y, k, scale=1 / r), {"k": 0.05, "r": 1})
    y = rounded(1000 * rng.weibull(90, 30), 6)
    case("Weibull strengths, very steep", "y ~ weibull(k, s)", {"y": y},
         lambda k, s: stats.weibull_min.logpdf(y, k, scale=s), {"k": 90, "s": 1000})
    y = rounded(stats.genextreme.rvs(-0.4, 100, 30, 60, random_state=rng))
    case("GEV with a heavy tail", "y ~ gev(m, s, xi)", {"y": y},
         lambda xi, m, s: stats.genextreme.logpdf(y, -xi, m, s), {"xi": 0.4, "m": 100, "s": 30})
    y = rounded(rng.normal(170, 8, 40))
    case("normal by its variance", "y ~ normal(m, sqrt(v))", {"y": y},
         lambda v, m: stats.norm.logpdf(y, m, sqrt(v)), {"v": 64, "m": 170})
    y = rounded(rng.normal(3e5, 3e5, 30))
    case("normal whose sd is its mean", "y ~ normal(m, m)", {"y": y}, lambda m: stats.norm.logpdf(y, m, m), {"m": 3e5})


def formulas() -> None:
    y = rounded(rng.logistic(5000, 200, 50))
    case("logistic density", "z = (y - m)/s; loglik = -z - log(s) - 2*log(1 + exp(-z))", {"y": y},
         lambda m, s: stats.logistic.logpdf(y, m, s), {"m": 5000, "s": 200})
    y = rounded(rng.wald(3e-6, 8e-6, 50))
    case("inverse Gaussian", "loglik = log(l/(2*pi*y^3))/2 - l*(y - m)^2/(2*m^2*y)", {"y": y},
         lambda m, l: stats.invgauss.logpdf(y, m / l, scale=l), {"m": 3e-6, "l": 8e-6})
    y = rounded(stats.genpareto.rvs(0.2, 0, 7e6, 80, random_state=rng))
    case("generalised Pareto losses", "loglik = -log(s) - (1 + 1/xi)*log(1 + xi*y/s)", {"y": y},
         lambda xi, s: stats.genpareto.logpdf(y, xi, 0, s), {"xi": 0.2, "s": 7e6})
    y = rounded(stats.skewnorm.rvs(3, 20, 5, 120, random_state=rng))
    case("skew normal", "z = (y - m)/s; loglik = log(2/s) - z^2/2 - log(2*pi)/2 + log(normal_cdf(a*z))", {"y": y},
         lambda m, s, a: stats.skewnorm.logpdf(y, a, m, s), {"m": 20, "s": 5, "a": 3})
    y = rounded(stats.gompertz.rvs(1e-3, 0, 11, 80, random_state=rng))
    case("Gompertz mortality", "loglik = log(a) + b*y - a/b*(exp(b*y) - 1)", {"y": y},
         lambda b, a: stats.gompertz.logpdf(y, a / b, 0, 1 / b), {"b": 1 / 11, "a": 1e-3 / 11})
    y = stats.betabinom.rvs(12, 2, 3, size=60, random_state=rng) * 1.0
    case("beta-binomial litters", "loglik = lgamma(13) - lgamma(y + 1) - lgamma(13 - y) + lgamma(y + a)"
         " + lgamma(12 - y + b) - lgamma(12 + a + b) - lgamma(a) - lgamma(b) + lgamma(a + b); a > 0; b > 0",
         {"y": y}, lambda a, b: stats.betabinom.logpmf(y, 12, a, b), {"a": 2, "b": 3})
    y = rounded(-1 + 2 * rng.beta(1.3, 1, 80))
    case("muon decay angles", "loglik = log((1 + a*y)/2); -1 <= a <= 1", {"y": y},
         lambda a: log((1 + a * y) / 2), {"a": 0.3})
    low = np.floor(rng.lognormal(3, 0.5, 60) / 5) * 5 + 1e-3
    case("incomes in brackets", "loglik = log(normal_cdf((log(low + 5) - m)/s) - normal_cdf((log(low) - m)/s))",
         {"low": low},
         lambda m, s: log(stats.lognorm.cdf(low + 5, s, 0, exp(m)) - stats.lognorm.cdf(low, s, 0, exp(m))),
         {"m": 3, "s": 0.5})
    y = rounded(50 + 10 * rng.weibull(2.5, 80))
    case("Weibull with a threshold", "loglik = log(k/s) + (k - 1)*log((y - t)/s) - ((y - t)/s)^k; k > 0; s > 0",
         {"y": y}, lambda k, t, s: stats.weibull_min.logpdf(y, k, t, s), {"k": 2.5, "t": 49.5, "s": 10})
    x = rounded(rng.uniform(1, 10, 50))
    y = rounded((1 + 0.4 * x + rng.normal(0, 0.3, 50))**3)
    case("Box and Cox", "loglik = (l - 1)*log(y) - log(s) - log(2*pi)/2 - ((y^l - 1)/l - a - b*x)^2/(2*s^2)",
         {"x": x, "y": y}, lambda l, a, b, s: (l - 1) * log(y) + stats.norm.logpdf(special.boxcox(y, l), a + b * x, s),
         {"l": 1 / 3, "a": 0.2, "b": 1.2, "s": 0.9})


def curves() -> None:
    def curve(name: str, mean_text: str, x: Vector, mean: Callable[..., Vector], sd: float, **truth: float) -> None:
        y = rounded(mean(*truth.values()) + rng.normal(0, sd, len(x)), 6)
        case(name, f"y ~ normal({mean_text}", {"x": x, "y": y},
             lambda *theta: stats.norm.logpdf(y, mean(*theta[:-1]), theta[-1]), truth | {"s": sd})

    x = np.arange(1790.0, 2000, 10)
    curve("logistic growth by calendar year", "K/(1 + exp(-r*(x - t0))), s)", x,
          lambda r, K, t0: K * expit(r * (x - t0)), 4e6, r=0.03, K=3e8, t0=1930)
    x = np.repeat(10.0**np.arange(-10, -3), 3)
    curve("Hill curve in molar units", "low + (top - low)/(1 + (ec50/x)^h), s); h > 0", x,
          lambda ec50, low, top, h: low + (top - low) / (1 + (ec50 / x)**h), 3, ec50=2e-7, low=5, top=100, h=0.8)
    x = np.repeat(np.arange(1.0, 13), 2)
    curve("von Bertalanffy growth", "L*(1 - exp(-k*(x - t0))), s)", x,
          lambda k, L, t0: L * (1 - exp(-k * (x - t0))), 15, k=0.25, L=800, t0=-0.5)
    curve("Gompertz growth", "A*exp(-b*c^x), s)", x, lambda c, A, b: A * exp(-b * c**x), 0.02, c=0.6, A=2, b=5)
    x = np.array([0.25, 0.5, 1, 2, 3.5, 5, 7, 9, 12, 24])
    curve("one compartment", "320*ka/(V*(ka - ke))*(exp(-ke*x) - exp(-ka*x)), s); ka > 0.4", x,
          lambda ke, ka, V: 320 * ka / (V * (ka - ke)) * (exp(-ke * x) - exp(-ka * x)), 0.4, ke=0.08, ka=1.5, V=32)
    x = np.arange(300.0, 400, 8)
    curve("Arrhenius", "A*exp(-E/(8.314*x)), s)", x, lambda E, A: A * exp(-E / (8.314 * x)), 0.02, E=5e4, A=2e7)
    x = rounded(np.linspace(0, 0.02, 60))
    curve("damped oscillation", "exp(-d*x)*(a*cos(w*x) + b*sin(w*x)), s); w > 0; w < 5000", x,
          lambda w, d, a, b: exp(-d * x) * (a * np.cos(w * x) + b * np.sin(w * x)), 0.1, w=1900, d=120, a=2, b=1)
    x = np.arange(6500.0, 6630, 2)
    curve("a spectral line", "c + h/(1 + ((x - m)/g)^2), s); g > 0", x,
          lambda m, c, h, g: c + h / (1 + ((x - m) / g)**2), 1e-15, m=6563, c=2e-14, h=1.5e-14, g=5)
    x = np.arange(1.0, 31)
    curve("a broken line", "a + b*x + c*max(0, x - k), s)", x,
          lambda c, a, b, k: a + b * x + c * np.maximum(0, x - k), 0.2, c=-1.5, a=2, b=1, k=17.5)


def regressions() -> None:
    x = rounded(rng.uniform(0, 10, 60))
    data = {"x": x}
    y = rounded(2 + 3 * x + rng.standard_t(2, 60))
    case("robust line", "y ~ student(df, a + b*x, s)", data | {"y": y},
         lambda b, a, s, df: stats.t.logpdf(y, df, a + b * x, s), {"b": 3, "a": 2, "s": 1, "df": 2})
    y = rounded(2 + 3 * x + rng.normal(0, exp(-1 + 0.3 * x)))
    case("noise that grows", "y ~ normal(a + b*x, exp(c + d*x))", data | {"y": y},
         lambda d, a, b, c: stats.norm.logpdf(y, a + b * x, exp(c + d * x)), {"d": 0.3, "a": 2, "b": 3, "c": -1})
    y = rounded(rng.beta(20 * expit(0.3 * x - 2), 20 * expit(2 - 0.3 * x)))
    case("beta regression", "mu = invlogit(a + b*x); y ~ beta(mu*phi, (1 - mu)*phi)", data | {"y": y},
         lambda phi, a, b: stats.beta.logpdf(y, phi * expit(a + b * x), phi * expit(-a - b * x)),
         {"phi": 20, "a": -2, "b": 0.3})
    y = rounded(rng.gamma(4, exp(12 + 0.5 * x) / 4))
    case("gamma regression", "y ~ gamma(k, k/exp(a + b*x))", data | {"y": y},
         lambda b, a, k: stats.gamma.logpdf(y, k, scale=exp(a + b * x) / k), {"b": 0.5, "a": 12, "k": 4})
    y = rng.poisson(400 * exp(-0.6 * x) + 3) * 1.0
    case("decay over a background", "y ~ poisson(A*exp(-x/tau) + B)", data | {"y": y},
         lambda tau, A, B: stats.poisson.logpmf(y, A * exp(-x / tau) + B), {"tau": 1 / 0.6, "A": 400, "B": 3})
    y = rng.negative_binomial(3, 3 / (3 + 30 * x * exp(-0.3 * x))) * 1.0
    case("Ricker recruitment", "y ~ negbinomial(a*x*exp(-b*x), k)", data | {"y": y},
         lambda b, a, k: stats.nbinom.logpmf(y, k, k / (k + a * x * exp(-b * x))), {"b": 0.3, "a": 30, "k": 3})
    y = rng.binomial(20, 0.15 + 0.85 * stats.norm.cdf(x - 5)) * 1.0
    case("probit with natural deaths", "y ~ binomial(20, c + (1 - c)*normal_cdf((x - m)/s))", data | {"y": y},
         lambda m, s, c: stats.binom.logpmf(y, 20, c + (1 - c) * stats.norm.cdf(x, m, s)), {"m": 5, "s": 1, "c": 0.15})
    dilution = 2.0**-np.arange(8)
    y = rng.binomial(8, -np.expm1(-12 * dilution)) * 1.0
    case("dilution assay", "y ~ binomial(8, 1 - exp(-c*v))", {"y": y, "v": dilution},
         lambda c: stats.binom.logpmf(y, 8, -np.expm1(-c * dilution)), {"c": 12})
    errors = rounded(rng.uniform(0.1, 0.5, 15))
    y = rounded(rng.normal(0.4, np.hypot(errors, 0.5)))
    case("meta-analysis", "y ~ normal(m, sqrt(e^2 + v)); v >= 0", {"y": y, "e": errors},
         lambda v, m: stats.norm.logpdf(y, m, sqrt(errors**2 + v)), {"v": 0.25, "m": 0.4})
    year = np.arange(1950.0, 2020)
    y = rounded(stats.genextreme.rvs(0.2, 0.02 * year - 36, 0.5, random_state=rng))
    case("GEV with a trend", "y ~ gev(a + b*year, s, xi)", {"y": y, "year": year},
         lambda b, a, s, xi: stats.genextreme.logpdf(y, -xi, a + b * year, s),
         {"b": 0.02, "a": -36, "s": 0.5, "xi": -0.2})
    home, away = np.array([(i, j) for i in range(4) for j in range(4) if i != j]).T
    y = rng.binomial(9, expit(0.3 + 0.5 * (home - away))) * 1.0

    def matches(h: float, *rest: float) -> Vector:
        skill = np.array([0, *rest])
        return stats.binom.logpmf(y, 9, expit(h + skill[home] - skill[away]))

    case("Bradley and Terry, with no baseline", "y ~ binomial(9, invlogit(h + s[home] - s[away]))",
         {"y": y, "home": list(np.array(list("ABCD"))[home]), "away": list(np.array(list("ABCD"))[away])},
         matches, {"h": 0.3, "B": 0.5, "C": 1, "D": 1.5}, "unidentified",
         {"h": "determined", "s[A]": "on_ridge", "s[D]": "on_ridge"}, pinned=False)


def incomplete_data() -> None:
    x = rounded(rng.uniform(0, 2, 60))
    y = np.minimum(rounded(rng.lognormal(8 + x, 1)), 15000)
    case("lognormal lives, stopped early", "y ~ lognormal(a + b*x, s); censored above if y = 15000", {"x": x, "y": y},
         lambda b, a, s: np.where(y == 15000, stats.lognorm.logsf(y, s, 0, exp(a + b * x)),
                                  stats.lognorm.logpdf(y, s, 0, exp(a + b * x))), {"b": 1, "a": 8, "s": 1})
    y = np.clip(rounded(rng.normal(20 + 30 * x, 40)), 0, 100)
    case("scores with a floor and a ceiling",
         "y ~ normal(a + b*x, s); censored below if y = 0; censored above if y = 100", {"x": x, "y": y},
         lambda b, a, s: np.select([y == 0, y == 100], [stats.norm.logcdf(y, a + b * x, s),
                                   stats.norm.logsf(y, a + b * x, s)], stats.norm.logpdf(y, a + b * x, s)),
         {"b": 30, "a": 20, "s": 40})
    y = rounded(stats.truncnorm.rvs(-1, 3, 165, 7, 150, random_state=rng))
    case("recruits' heights", "y ~ normal(m, s); truncated below 158; truncated above 186", {"y": y},
         lambda s, m: stats.truncnorm.logpdf(y, (158 - m) / s, (186 - m) / s, m, s), {"s": 7, "m": 165})
    entry = rounded(rng.uniform(60, 80, 70))
    life = 85 * ((entry / 85)**8 + rng.exponential(size=70))**(1 / 8)
    y, died = rounded(np.minimum(life, entry + 15)), (life < entry + 15) * 1.0
    case("late entry", "y ~ weibull(k, s); truncated below entry; censored above if not died",
         {"y": y, "entry": entry, "died": died},
         lambda k, s: np.where(died, stats.weibull_min.logpdf(y, k, 0, s), stats.weibull_min.logsf(y, k, 0, s))
         - stats.weibull_min.logsf(entry, k, 0, s), {"k": 8, "s": 85})
    y, count = np.arange(6.0), np.array([30.0, 41, 35, 22, 12, 14])
    case("counts of five or more", "y ~ negbinomial(m, k); weight by count; censored above if y = 5",
         {"y": y, "count": count},
         lambda m, k: count * np.where(y == 5, stats.nbinom.logsf(4, k, k / (k + m)),
                                       stats.nbinom.logpmf(y, k, k / (k + m))),
         {"m": 2, "k": 5})


def mixtures() -> None:
    x = rounded(rng.uniform(0, 2, 120))
    y = rng.poisson(exp(0.5 + x)) * (rng.random(120) > 0.3) * 1.0
    case("zero-inflated Poisson", "y ~ mixture(w, point(0), poisson(exp(a + b*x)))", {"x": x, "y": y},
         lambda w, a, b: log(w * (y == 0) + (1 - w) * stats.poisson.pmf(y, exp(a + b * x))),
         {"w": 0.3, "a": 0.5, "b": 1})
    y = rounded(rng.exponential(8, 60)) * (rng.random(60) > 0.4)
    case("dry days and rain", "y ~ mixture(w, point(0), exponential(r))", {"y": y},
         lambda w, r: np.where(y == 0, log(w), log(1 - w) + stats.expon.logpdf(y, 0, 1 / r)), {"w": 0.4, "r": 0.125})
    y = np.minimum(rounded(np.where(rng.random(90) < 0.3, 1e9, 3 * rng.weibull(1.5, 90))), 9)
    case("a cured fraction", "y ~ mixture(w, point(1000), weibull(k, s)); censored above if y = 9", {"y": y},
         lambda w, k, s: np.where(y == 9, log(w + (1 - w) * stats.weibull_min.sf(y, k, 0, s)),
                                  log(1 - w) + stats.weibull_min.logpdf(y, k, 0, s)), {"w": 0.3, "k": 1.5, "s": 3})
    y = rounded(np.where(rng.random(150) < 0.3, rng.normal(125, 2, 150), rng.uniform(100, 160, 150)), 6)
    case("a peak over a background", "y ~ mixture(w, normal(m, s), uniform(100, 160))", {"y": y},
         lambda m, s, w: log(w * stats.norm.pdf(y, m, s) + (1 - w) / 60), {"m": 125, "s": 2, "w": 0.3})
    y = rounded(rng.normal(rng.choice([-4e6, 1e6, 7e6], 150), 1e6))
    case("three normals", "y ~ mixture(v, normal(a, s), mixture(w, normal(b, s), normal(c, s)))", {"y": y},
         lambda v, w, a, b, c, s: log(v * stats.norm.pdf(y, a, s) + (1 - v) * (
             w * stats.norm.pdf(y, b, s) + (1 - w) * stats.norm.pdf(y, c, s))),
         {"v": 0.33, "w": 0.5, "a": -4e6, "b": 1e6, "c": 7e6, "s": 1e6}, pinned=False)
    y = rounded(np.where(rng.random(120) < 0.5, 1 + 4 * x, 9 - 4 * x) + rng.normal(0, 0.5, 120))
    case("two lines that cross", "y ~ mixture(w, normal(a + b*x, s), normal(c + d*x, s))", {"x": x, "y": y},
         lambda w, a, b, c, d, s: log(w * stats.norm.pdf(y, a + b * x, s) + (1 - w) * stats.norm.pdf(y, c + d * x, s)),
         {"w": 0.5, "a": 1, "b": 4, "c": 9, "d": -4, "s": 0.5}, pinned=False)


def edges_and_corners() -> None:
    """The maxima are closed forms, or come from linear programs."""
    y = rounded(3e4 * (1 + rng.pareto(2.5, 30)))
    shape = 1 / np.mean(log(y / y.min()))
    record("Pareto incomes", "y ~ pareto(m, a)", {"y": y}, "boundary", estimates={"m": y.min(), "a": shape},
           logLikelihood=stats.pareto.logpdf(y, shape, 0, y.min()).sum(), stdErrors={"a": shape / sqrt(30)},
           findings={"m": "on_edge"})
    y = rounded(rng.uniform(1e6, 1e6 + 5, 20), 10)
    width = np.ptp(y)
    record("uniform far from 0", "y ~ uniform(a, b)", {"y": y}, "boundary", estimates={"a": y.min(), "b": y.max()},
           logLikelihood=-20 * log(width), findings={"a": "on_edge", "b": "on_edge"})
    record("uniform by its middle", "y ~ uniform(m - h, m + h)", {"y": y}, "boundary",
           estimates={"m": y.min() + width / 2, "h": width / 2}, logLikelihood=-20 * log(width))
    record("uniform of known width", "y ~ uniform(t, t + 6)", {"y": y}, "unidentified", logLikelihood=-20 * log(6))
    y = rounded(12 + rng.exponential(3, 25))
    rate = 1 / np.mean(y - y.min())
    record("shifted exponential", "loglik = log(y >= t) + log(r) - r*(y - t)", {"y": y}, "boundary",
           estimates={"t": y.min(), "r": rate}, logLikelihood=25 * (log(rate) - 1), findings={"t": "on_edge"})
    x = rounded(rng.uniform(0, 10, 31))
    y = rounded(1 + 2 * x + rng.laplace(0, 1, 31))
    design = np.column_stack([np.ones(31), x, np.eye(31), -np.eye(31)])
    best = optimize.linprog([0, 0] + [1] * 62, A_eq=design, b_eq=y, bounds=[(None, None)] * 2 + [(0, None)] * 62)
    record("median regression", "y ~ laplace(a + b*x, s)", {"x": x, "y": y}, "kink",
           estimates={"a": best.x[0], "b": best.x[1], "s": best.fun / 31},
           logLikelihood=-31 * (log(2 * best.fun / 31) + 1),
           findings={"a": "at_corner", "b": "at_corner", "s": "determined"})
    errors = np.array([0.3, 0.4, 0.5, 0.6, 0.7])
    y = np.array([0.2, 0.3, 0.1, 0.25, 0.4])
    mean = np.average(y, weights=errors**-2)
    record("studies that agree", "y ~ normal(m, sqrt(e^2 + v)); v >= 0", {"y": y, "e": errors}, "boundary",
           estimates={"m": mean, "v": 0}, logLikelihood=stats.norm.logpdf(y, mean, errors).sum(),
           findings={"v": "on_bound"})
    y = np.array([0.0, 1, 1, 2, 2, 2, 3, 3, 4])
    record("no zeros to spare", "y ~ mixture(w, point(0), poisson(m))", {"y": y}, "boundary",
           estimates={"w": 0, "m": 2}, logLikelihood=stats.poisson.logpmf(y, 2).sum(), findings={"w": "on_bound"})


def degenerate() -> None:
    """The limits are closed forms."""
    y = np.linspace(-1, 1, 21) * 1e5
    record("tails lighter than any t", "y ~ student(df, m, s)", {"y": y}, "no_maximum",
           logLikelihood=stats.norm.logpdf(y, 0, y.std()).sum(), findings={"df": "runs_up", "m": "determined"})
    y = np.array([3.0, 4, 4, 5, 4, 3, 5, 4])
    record("counts that vary too little", "y ~ negbinomial(m, k)", {"y": y}, "no_maximum",
           logLikelihood=stats.poisson.logpmf(y, 4).sum(), findings={"k": "runs_up", "m": "determined"})
    record("a group with no events", "y ~ poisson(exp(a + b*(g = \"b\")))", {"y": [2, 4, 0, 0], "g": list("aabb")},
           "no_maximum", logLikelihood=stats.poisson.logpmf([2, 4], 3).sum(),
           findings={"b": "runs_down", "a": "determined"})
    record("classes that touch", "y ~ bernoulli(invlogit(a + b*x))", {"y": [0, 0, 0, 1, 1, 1], "x": [1, 2, 3, 3, 4, 5]},
           "no_maximum", logLikelihood=2 * log(0.5), findings={"a": "runs_down", "b": "runs_up"})
    x = np.arange(1.0, 9)
    y = rounded(x + 0.05 * x**2)
    slope = x @ y / (x @ x)
    record("a curve that never levels", "y ~ normal(top*x/(half + x), s); half > 0", {"x": x, "y": y}, "no_maximum",
           logLikelihood=stats.norm.logpdf(y, slope * x, sqrt(np.mean((y - slope * x)**2))).sum(),
           findings={"top": "runs_up", "half": "runs_up", "s": "determined"})
    record("no life has ended", "y ~ exponential(1/m); censored above if y > 0", {"y": x}, "no_maximum",
           logLikelihood=0)
    line = stats.linregress(x, y)
    residuals = y - line.intercept - line.slope * x
    best = stats.norm.logpdf(residuals, 0, residuals.std()).sum()
    record("one predictor in two units", "y ~ normal(a + b*x + c*(2.54*x), s); both = b + 2.54*c", {"x": x, "y": y},
           "unidentified", logLikelihood=best, estimates={"a": line.intercept, "both": line.slope},
           stdErrors={"both": line.stderr * sqrt(6 / 8)}, findings={"b": "on_ridge", "c": "on_ridge"})
    record("two sources of noise", "y ~ normal(a + b*x, sqrt(u^2 + v^2))", {"x": x, "y": y}, "unidentified",
           logLikelihood=best, findings={"u": "on_ridge", "v": "on_ridge", "b": "determined"})
    y = np.array([0.0, 1, 1, 0, 1])
    record("a mixture of coins", "y ~ mixture(w, bernoulli(p), bernoulli(q))", {"y": y}, "unidentified",
           logLikelihood=stats.bernoulli.logpmf(y, 0.6).sum(), findings={"w": "on_ridge", "p": "on_ridge"})
    y = np.array([3.0, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487])
    record("a truncated normal that tends to an exponential", "y ~ normal(m, s); truncated below 0", {"y": y},
           "no_maximum", logLikelihood=stats.expon.logpdf(y, 0, y.mean()).sum(),
           findings={"m": "runs_down", "s": "runs_up"})
    y = np.array([3.0, 4, 4, 5, 4, 3, 5, 4])
    record("a size on the log scale", "y ~ negbinomial(m, exp(k))", {"y": y}, "no_maximum",
           logLikelihood=stats.poisson.logpmf(y, 4).sum(), findings={"k": "runs_up"})
    record("a beta-binomial that tends to a binomial", "loglik = lgamma(y + a) + lgamma(8 - y + b) - lgamma(8 + a + b)"
           " - lgamma(a) - lgamma(b) + lgamma(a + b); a > 0; b > 0; p = a/(a + b)", {"y": y}, "no_maximum",
           logLikelihood=64 * log(0.5), findings={"a": "runs_up", "b": "runs_up", "p": "determined"})
    record("a probit step", "y ~ bernoulli(normal_cdf((x - m)/s))", {"x": x, "y": (x > 4) * 1.0}, "no_maximum",
           logLikelihood=0, findings={"s": "runs_to_zero"})
    u, v, w = (rounded(rng.normal(size=30)) for _ in range(3))
    record("separation with room to spare", "y ~ bernoulli(invlogit(a + b*u + c*v + d*w))",
           {"u": u + 2 * np.sign(u), "v": v + 2 * np.sign(u), "w": w, "y": (u > 0) * 1.0}, "no_maximum",
           logLikelihood=0)
    y = rounded(np.where(x < 4.5, 0, 5) + rng.normal(size=8))
    spread = sqrt((y[:4].var() + y[4:].var()) / 2)
    record("a change point", "y ~ normal(if(x < t, a, b), s)", {"x": x, "y": y}, "kink",
           logLikelihood=-4 * (log(2 * np.pi * spread**2) + 1), estimates={"a": y[:4].mean()},
           stdErrors={"a": spread / 2}, findings={"t": "at_corner"})
    record("a line through every point", "y ~ normal(a + b*x, s)", {"x": x, "y": 0.1 + 0.3 * x}, "unbounded")
    record("one life", "y ~ weibull(k, s)", {"y": [7.0]}, "unbounded")
    record("equal lives", "y ~ gamma(k, r)", {"y": [3.0, 3, 3]}, "unbounded")
    record("a density without its constant", "loglik = -r*y", {"y": x}, "unbounded")


for section in (one_sample, formulas, curves, regressions, incomplete_data, mixtures, edges_and_corners, degenerate):
    section()
print("[\n" + ",\n".join(json.dumps(c, separators=(",", ":"), allow_nan=False) for c in cases) + "\n]")
