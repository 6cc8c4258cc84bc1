Container: &container
  imagePullPolicy: computed
EphemeralContainer: *container
