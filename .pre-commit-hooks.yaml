- id: kubekinds
  name: kubekinds
  description: Gives the Kubernetes API server's verdict on changed manifests, with no cluster
  entry: kubekinds validate --only-manifests
  # A changed object's CRD is rarely among the changed files.
  args: [--ignore-unknown-groups]
  language: node
  types: [yaml]
  require_serial: true
