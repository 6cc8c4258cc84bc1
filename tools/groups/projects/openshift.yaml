title: OpenShift
repository: openshift/api
path: openapi/openapi.json
versions: [2a3d73913b5a7caec4c57d5c3d04f51106ec4da3]
embeddedPods: complete
packages:
  openshift-apps: [apps.openshift.io/v1]
  openshift-authorization: [authorization.openshift.io/v1]
  openshift-build: [build.openshift.io/v1]
  openshift-image: [image.openshift.io/v1]
  openshift-project: [project.openshift.io/v1]
  openshift-quota: [quota.openshift.io/v1]
  openshift-route: [route.openshift.io/v1]
  openshift-security: [security.openshift.io/v1]
  openshift-template: [template.openshift.io/v1]
definitions:
  apps.openshift.io/v1: com.github.openshift.api.apps.v1
  authorization.openshift.io/v1: com.github.openshift.api.authorization.v1
  build.openshift.io/v1: com.github.openshift.api.build.v1
  image.openshift.io/v1: com.github.openshift.api.image.v1
  project.openshift.io/v1: com.github.openshift.api.project.v1
  quota.openshift.io/v1: com.github.openshift.api.quota.v1
  route.openshift.io/v1: com.github.openshift.api.route.v1
  security.openshift.io/v1: com.github.openshift.api.security.v1
  template.openshift.io/v1: com.github.openshift.api.template.v1
