Job:
  spec:
    backoffLimit: computed
    parallelism: computed
