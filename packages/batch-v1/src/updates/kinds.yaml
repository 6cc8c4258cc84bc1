CronJob: { skipsNameSince: 0 }
Job:
  immutable: [spec.completionMode, spec.podFailurePolicy, spec.backoffLimitPerIndex, spec.managedBy, spec.successPolicy]
