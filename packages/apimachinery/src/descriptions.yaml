# Hover text and `explain` for the types that no npm package documents. `$type` describes the type itself.
GroupVersionKind:
  $type: Names a type of object.
  group: &group The API group. It is empty for the core group.
  version: &version The group's version, such as v1.
  kind: The kind, such as Deployment.
GroupVersionResource:
  $type: Names a collection of objects.
  group: *group
  version: *version
  resource: &resource The name in its URL, such as deployments.
GroupResource:
  $type: Names a collection of objects, in any version.
  group: *group
  resource: *resource
