JSONSchemaProps:
  type: { enum: [array, boolean, integer, number, object, string] }
  pattern: { rule: re2Pattern }
  items: { lenient: true }
  additionalProperties: { lenient: true }
  x-kubernetes-list-type: { enum: [atomic, map, set], empty: false }
  x-kubernetes-list-map-keys: { unique: true }
  x-kubernetes-map-type: { enum: [atomic, granular], empty: false }
ValidationRule:
  reason: { empty: false }
