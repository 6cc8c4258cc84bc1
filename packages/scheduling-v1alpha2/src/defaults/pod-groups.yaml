PodGroupSpec:
  disruptionMode: Pod
