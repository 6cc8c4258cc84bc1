title: NeuVector
repository: neuvector/neuvector-helm
# The CRDs are a template of this chart. Render them with: helm template charts/crd -s templates/crd.yaml
path: charts/crd
# This version of the chart installs NeuVector 5.6.0.
versions: [v2.11.0]
# None of its kinds holds a pod.
embeddedPods: patch
packages:
  neuvector: [neuvector.com/v1]
