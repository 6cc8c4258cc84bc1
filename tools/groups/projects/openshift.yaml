title: OpenShift
repository: openshift/api
path: openapi/openapi.json
versions: [2a3d73913b5a7caec4c57d5c3d04f51106ec4da3]
embeddedPods: complete
packages:
  openshift-apps: [apps.openshift.io/v1]
definitions:
  apps.openshift.io/v1: com.github.openshift.api.apps.v1
