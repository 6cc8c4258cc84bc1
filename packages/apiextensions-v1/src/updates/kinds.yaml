CustomResourceDefinition:
  immutable: [spec.group, spec.names.plural, spec.names.kind, spec.scope]
  advice: back up its objects, delete the CRD, which deletes them too, and create it again
  skipsNameSince: 0
