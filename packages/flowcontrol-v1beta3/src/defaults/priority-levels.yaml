# Here the default depends on an annotation, so it is a function.
LimitedPriorityLevelConfiguration:
  nominalConcurrencyShares: null
