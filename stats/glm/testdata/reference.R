# Writes reference.json: made-up data, and what R's glm gives for them.
#
#     Rscript reference.R > reference.json
#
# The interval ends are solved for, since confint only interpolates. They are checked against confint.

set.seed(20)

numbers <- function(x) {
  paste0("[", paste(ifelse(is.finite(x), sprintf("%.15g", x), "null"), collapse = ","), "]")
}
strings <- function(x) paste0("[", paste(sprintf('"%s"', x), collapse = ","), "]")

# Fisher scoring converges slowly for probit and cloglog, so it is restarted from its own answer.
converged_fit <- function(x, y, weights, offset, family, restarts = 12) {
  fit <- list(linear.predictors = NULL)
  for (i in seq_len(restarts)) {
    fit <- suppressWarnings(glm.fit(x, y, weights, etastart = fit$linear.predictors, offset = offset,
                                    family = family, control = list(epsilon = 1e-10, maxit = 200)))
  }
  fit
}

profile_ends <- function(m, term, std_error) {
  x <- model.matrix(m)[, !is.na(coef(m)), drop = FALSE]
  others <- x[, colnames(x) != term, drop = FALSE]
  rise <- function(distance) {
    held <- m$offset + x[, term] * (coef(m)[[term]] + distance * std_error)
    converged_fit(others, m$y, m$prior.weights, held, m$family, 2)$deviance - m$deviance - qchisq(0.95, 1)
  }
  low <- uniroot(rise, c(-2.2, 0), extendInt = "downX", tol = 1e-10)$root
  high <- uniroot(rise, c(0, 2.2), extendInt = "upX", tol = 1e-10)$root
  coef(m)[[term]] + c(low, high) * std_error
}

# The columns y, trials, exposure and weights have those roles, and the others are predictors.
# diverging names the terms that the data were made to have no finite estimate for.
case <- function(name, family, data, link = "logit", diverging = character()) {
  data[] <- lapply(data, function(column) if (is.numeric(column)) signif(column, 15) else column)
  predictors <- setdiff(names(data), c("y", "trials", "exposure", "weights"))
  d <- data[rep(seq_len(nrow(data)), if (is.null(data$weights)) 1 else data$weights), , drop = FALSE]
  if (is.null(d$trials)) d$trials <- 1
  if (is.null(d$exposure)) d$exposure <- 1
  d <- d[d$trials > 0 & d$exposure > 0, ]
  formula <- reformulate(c("1", predictors), if (family == "binomial") quote(cbind(y, trials - y)) else "y")
  r_family <- switch(family, normal = gaussian(), poisson = poisson(), binomial = binomial(link))
  control <- list(epsilon = 1e-10, maxit = 200)
  m <- NULL
  for (i in 1:12) {
    d$from <- m$linear.predictors
    call <- list(formula, r_family, d, offset = log(d$exposure), etastart = d$from, control = control)
    m <- suppressWarnings(do.call(glm, call))
  }
  terms <- names(coef(m))
  table <- matrix(NA, length(terms), 5, dimnames = list(terms, NULL))
  for (term in setdiff(terms[!is.na(coef(m))], diverging)) {
    row <- coef(summary(m))[term, c(1, 2, 4)]
    ends <- if (family == "normal") confint(lm(formula, d))[term, ] else profile_ends(m, term, row[2])
    if (family != "normal" && length(diverging) == 0) {
      stopifnot(abs(ends - suppressWarnings(suppressMessages(confint(m, term)))) < 0.05 * row[2])
    }
    table[term, ] <- c(row, ends)
  }
  described <- sapply(predictors, function(p) {
    values <- if (is.numeric(data[[p]])) paste('"values":', numbers(data[[p]])) else paste('"labels":', strings(data[[p]]))
    sprintf('{"name": "%s", %s}', p, values)
  })
  roles <- intersect(c("y", "trials", "exposure", "weights"), names(data))
  first <- predict(m, se.fit = TRUE)
  fields <- c(
    name = sprintf('"%s"', name), family = sprintf('"%s"', family), link = sprintf('"%s"', link),
    predictors = paste0("[", paste(described, collapse = ",\n   "), "]"), sapply(data[roles], numbers),
    aliased = numbers(which(is.na(coef(m))) - 1), diverging = numbers(match(diverging, terms) - 1),
    estimates = numbers(table[, 1]), stdErrors = numbers(table[, 2]), p = numbers(table[, 3]),
    low = numbers(table[, 4]), high = numbers(table[, 5]),
    totals = numbers(c(logLik(m), deviance(m), m$null.deviance, sum(residuals(m, "pearson")^2), AIC(m), BIC(m))),
    firstRow = numbers(c(first$fit[1] - m$offset[1], first$se.fit[1], residuals(m, "pearson")[1], residuals(m)[1]))
  )
  paste0(" {", paste(sprintf('"%s": %s', names(fields), fields), collapse = ",\n  "), "}")
}

n <- 30
u <- round(rnorm(n), 2)
v <- round(runif(n, 0, 10), 1)
g <- rep(c("a", "b", "c"), length.out = n)
trials <- sample(3:20, n, TRUE)
weights <- c(2, sample(0:4, n - 1, TRUE))
exposure <- signif(10^runif(n, -1, 3), 3)
measured <- round(3 + u - v / 4 + (g == "b") + rnorm(n), 2)
outcomes <- rbinom(n, 1, plogis(u))
successes <- rbinom(n, trials, plogis(u - v / 5 + 1))
counts <- rpois(n, exp(0.5 + u / 2))
events <- rpois(n, exposure * exp(-3 + u / 2))
frame <- data.frame

cases <- c(
  case("normal with a factor", "normal", frame(y = measured, u, v, g)),
  case("normal with weights", "normal", frame(y = measured, u, g, weights)),
  case("normal in tiny and huge units", "normal", frame(y = measured * 1e-9, u = u * 1e12, v = v * 1e-12)),
  case("normal far from 0", "normal", frame(y = measured + 1e6, v = v + 1e5)),
  case("normal with an aliased sum", "normal", frame(y = measured, u, v, sum = u + 2 * v, g)),
  case("normal with only an intercept", "normal", frame(y = measured)),
  case("logit of single trials", "binomial", frame(y = outcomes, u, g)),
  case("logit with trials and weights", "binomial", frame(y = successes, u, v, trials, weights)),
  case("probit with a factor", "binomial", frame(y = successes, u, v, g, trials), "probit"),
  case("probit with weights", "binomial", frame(y = outcomes, u, weights), "probit"),
  case("cloglog with trials", "binomial", frame(y = successes, u, v, trials), "cloglog"),
  case("cloglog of single trials", "binomial", frame(y = outcomes, u, v), "cloglog"),
  case("cloglog of rare events", "binomial", frame(y = counts, u, trials = 1e7), "cloglog"),
  case("probit of near certainties", "binomial", frame(y = 1e5 - counts, u, trials = 1e5), "probit"),
  case("logit in tiny and huge units", "binomial", frame(y = successes, u = u * 1e-10, v = v * 1e10, trials)),
  case("logit on calendar years", "binomial", frame(y = successes, year = 2000 + v, square = (2000 + v)^2, trials)),
  case("logit with a row of no trials", "binomial", frame(y = c(successes, 0), u = c(u, 9), trials = c(trials, 0))),
  case("logit nearly separated", "binomial", frame(y = c(0, 0, 0, 0, 1, 0, 1, 1, 1, 1), x = 1:10)),
  case("logit with a constant and a copy", "binomial", frame(y = outcomes, five = 5, u, copy = -3 * u, v)),
  case("logit with a level of only successes", "binomial", frame(y = pmax(outcomes, g == "c"), u, g),
       diverging = "gc"),
  case("probit with a baseline of only failures", "binomial", frame(y = successes * (g != "a"), u, g, trials),
       "probit", c("(Intercept)", "gb", "gc")),
  case("cloglog with touching classes", "binomial", frame(y = c(0, 0, 1, 4, 4), x = -2:2, trials = 4), "cloglog", "x"),
  case("Poisson with a factor", "poisson", frame(y = counts, u, g)),
  case("Poisson with exposure", "poisson", frame(y = events, u, v, exposure)),
  case("Poisson with exposure and weights", "poisson", frame(y = events, u, g, exposure, weights)),
  case("Poisson of mostly zeros", "poisson", frame(y = replace(numeric(n), c(4, 11, 12), c(1, 2, 1)), u, v)),
  case("Poisson of one event", "poisson", frame(y = c(0, 0, 1, 0))),
  case("Poisson of huge counts", "poisson", frame(y = rpois(n, exp(15 + u)), u, v)),
  case("Poisson with a row of no exposure", "poisson", frame(y = c(events, 0), u = c(u, 9), exposure = c(exposure, 0))),
  case("Poisson with nested factors", "poisson", frame(y = counts, g, h = ifelse(g == "c", "z", "y"), u)),
  case("Poisson with a level of only zeros", "poisson", frame(y = counts * (g != "b"), u, g), diverging = "gb"),
  case("Poisson saturated", "poisson", frame(y = c(3, 10, 1), g = c("a", "b", "c")))
)
cat("[\n", paste(cases, collapse = ",\n"), "\n]\n", sep = "")
