# Random tables and what base R makes of them, one JSON object a line, for tests/analyses/test_tables_against_r.py:
#
#     Rscript tests/data/random_tables.R [ROUNDS [SEED]] > tests/data/random_tables.jsonl
#
# Cells are listed with the first axis changing fastest, and a structural zero is null.

given <- as.integer(commandArgs(TRUE))
set.seed(if (length(given) > 1) given[2] else 2009)

numbers <- function(x) paste0("[", paste(ifelse(is.na(x), "null", sprintf("%.15g", x)), collapse = ","), "]")

emit <- function(kind, t, analysis, options, ...) {
  expect <- c(...)
  cat(sprintf('{"kind":"%s","analysis":"%s","options":{%s},"shape":%s,"cells":%s,"expect":{%s}}\n',
    kind, analysis, paste(sprintf('"%s":"%s"', names(options), options), collapse = ","), numbers(dim(t)), numbers(t),
    paste(sprintf('"%s":%.12g', names(expect), expect), collapse = ",")))
}

draw <- function(kind, shape) {
  mean <- switch(kind, sparse = 1, large = 1e9, 12)
  t <- array(as.numeric(rpois(prod(shape), mean * exp(rnorm(prod(shape), 0, 0.7)))), shape)
  if (kind == "empty row") t[slice.index(t, 1) == 2] <- 0
  if (kind == "structural zeros") t[sample(length(t), length(t) %/% 7)] <- NA
  t
}

cells <- function(t) {
  frame <- expand.grid(setNames(lapply(dim(t), function(size) factor(seq_len(size))), LETTERS[seq_along(dim(t))]))
  frame$count <- c(t)
  if (length(dim(t)) == 2) {
    frame$pair <- factor(paste(pmin(c(row(t)), c(col(t))), pmax(c(row(t)), c(col(t)))))
    frame$stay <- factor(ifelse(c(row(t) == col(t)), c(row(t)), 0))
  }
  frame[!is.na(frame$count), ]
}

# df counts the cells with a positive fit, less the parameters that they identify.
fit <- function(t, terms) {
  frame <- cells(t)
  x <- model.matrix(as.formula(paste("~", terms)), frame)
  decomposed <- qr(x)
  x <- x[, decomposed$pivot[seq_len(decomposed$rank)], drop = FALSE]
  found <- suppressWarnings(glm.fit(x, frame$count, family = poisson(), control = list(epsilon = 1e-11, maxit = 60)))
  positive <- found$fitted.values > 1e-7
  c(g2 = max(0, found$deviance), df = sum(positive) - qr(x[positive, , drop = FALSE])$rank, df_nominal = nrow(x) - ncol(x))
}

# The dual of marginal homogeneity: 2 max sum n log(1 + l_j - l_k), with 1 + l_j - l_k >= 0 in every cell.
homogeneity <- function(t) {
  off <- which(row(t) != col(t) & !is.na(t))
  x <- (outer(row(t)[off], seq_len(nrow(t)), "==") - outer(col(t)[off], seq_len(nrow(t)), "=="))[, -1]
  f <- t[off] / sum(t[off])
  l <- rep(0, ncol(x))
  for (barrier in 10^-(1:13)) for (step in 1:40) {
    w <- f + barrier * (f == 0)
    s <- c(1 + x %*% l)
    change <- solve(crossprod(x * sqrt(w) / s), colSums(x * w / s), tol = 0)
    l <- l + change / max(1, -2 * (x %*% change) / s)
  }
  c(g2 = 2 * sum(t[off] * log(c(1 + x %*% l))))
}

for (round in seq_len(if (length(given)) given[1] else 1)) {
  for (kind in c("dense", "sparse", "empty row", "structural zeros", "large")) {
    t <- draw(kind, rep(sample(4:6, 1), 2))
    square <- list(
      "symmetry" = fit(t, "pair"), "quasi-symmetry" = fit(t, "A + B + pair"),
      "quasi-independence" = fit(t, "A + B + stay"), "marginal-homogeneity" = homogeneity(t)
    )
    for (model in names(square)) emit(kind, t, "square-table", c(model = model), square[[model]])
    for (model in c("symmetry", "quasi-independence")) {
      gained <- (square[[model]] - square[["quasi-symmetry"]])[c("g2", "df_nominal")]
      emit(kind, t, "square-table", c(model = model, within = "quasi-symmetry"), gained)
    }

    t <- draw(kind, c(3, sample(2:4, 2, TRUE)))
    for (model in c("A,B,C", "A:B,B:C", "A:B,A:C,B:C")) {
      emit(kind, t, "loglinear", c(model = model), fit(t, chartr(":,", "*+", model)))
    }
    t <- draw(kind, c(3, 2, 3, 2))
    for (model in c("A:B,B:C,C:D,A:D", "A:B:C,A:B:D,C:D")) {
      emit(kind, t, "loglinear", c(model = model), fit(t, chartr(":,", "*+", model)))
    }
    if (kind == "structural zeros") next

    t <- draw(kind, sample(4:6, 2, TRUE))
    used <- t[rowSums(t) > 0, colSums(t) > 0]
    test <- suppressWarnings(chisq.test(used, correct = FALSE))
    emit(kind, t, "independence", c(), fit(t, "A + B"), pearson = unname(test$statistic))
    emit(kind, t, "correspondence", c(), total_inertia = unname(test$statistic) / sum(t))

    t <- draw(kind, 6)
    model <- sample(9, 6, TRUE)
    found <- glm(c(t) ~ offset(log(model)), family = poisson())
    emit(kind, t, "goodness-of-fit", c(model = paste(model, collapse = ",")), g2 = found$deviance, df = 5,
      log10_p_chi2 = pchisq(found$deviance, 5, lower.tail = FALSE, log.p = TRUE) / log(10))

    t <- draw(kind, c(2, 2)) + diag(2)
    if (kind != "large") emit(kind, t, "independence", c(), fisher_exact_p = fisher.test(t)$p.value)
  }
}
