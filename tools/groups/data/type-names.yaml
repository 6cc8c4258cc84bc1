# Names for the nested types of shipped CRDs, by the place where each stands. A refresh names a new type after its
# field and the one above, and keeps every name that a snapshot already has: they are public for good.
argo-rollouts:
  Rollout.spec.strategy.canary: CanaryStrategy
  Rollout.spec.strategy.blueGreen: BlueGreenStrategy
neuvector: {}
