# Fields that OpenShift's OpenAPI file calls required only because Go always writes them. The server fills them in or
# does without them, and nobody writes them by hand.
authorization.openshift.io/v1:
  Action: &action [isNonResourceURL, namespace, path, resource, resourceAPIGroup, resourceAPIVersion, resourceName]
  ClusterRole: [rules]
  ClusterRoleBinding: [subjects]
  GroupRestriction: [groups, labels]
  LocalResourceAccessReview: *action
  LocalSubjectAccessReview:
    &subjectAction [
      groups,
      isNonResourceURL,
      namespace,
      path,
      resource,
      resourceAPIGroup,
      resourceAPIVersion,
      resourceName,
      scopes,
      user,
    ]
  PolicyRule: [resources]
  ResourceAccessReview: *action
  ResourceAccessReviewResponse: [evalutionError, groups, users]
  Role: [rules]
  RoleBinding: [subjects]
  RoleBindingRestrictionSpec: [grouprestriction, serviceaccountrestriction, userrestriction]
  SelfSubjectRulesReviewSpec: [scopes]
  ServiceAccountReference: [namespace]
  ServiceAccountRestriction: [namespaces, serviceaccounts]
  SubjectAccessReview: *subjectAction
  SubjectRulesReviewSpec: [groups, scopes, user]
  UserRestriction: [groups, labels, users]
build.openshift.io/v1:
  SourceRevision: [type]
image.openshift.io/v1:
  ImageLookupPolicy: [local]
  ImageStreamImport: [status]
  ImageStreamImportSpec: [import]
  ImageStreamTag: [generation, image, lookupPolicy, tag]
  ImageTag: [image, status]
  TagReference: [name]
  TagReferencePolicy: [type]
route.openshift.io/v1:
  RouteTargetReference: [kind]
  TLSConfig: [termination]
security.openshift.io/v1:
  SecurityContextConstraints:
    - allowHostDirVolumePlugin
    - allowHostIPC
    - allowHostNetwork
    - allowHostPID
    - allowHostPorts
    - allowPrivilegedContainer
    - allowedCapabilities
    - defaultAddCapabilities
    - priority
    - readOnlyRootFilesystem
    - requiredDropCapabilities
    - volumes
  RangeAllocation: [data, range]
template.openshift.io/v1:
  Template: [objects]
