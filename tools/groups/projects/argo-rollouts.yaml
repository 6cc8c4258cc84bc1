title: Argo Rollouts
repository: argoproj/argo-rollouts
path: manifests/crds
versions: [v1.9.1, v1.10.0-rc1]
# The controller puts a template into a ReplicaSet or a Job as it stands.
embeddedPods: complete
packages:
  argo-rollouts: [argoproj.io/v1alpha1]
