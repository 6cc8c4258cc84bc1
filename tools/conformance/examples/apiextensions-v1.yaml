apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: lamps.lights.example.com }
spec:
  group: lights.example.com
  scope: Namespaced
  names: { plural: lamps, singular: lamp, kind: Lamp, listKind: LampList, shortNames: [lp], categories: [all] }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.bulbs, statusReplicasPath: .status.bulbs, labelSelectorPath: .status.selector }
      additionalPrinterColumns: [{ name: Bulbs, type: integer, format: int32, jsonPath: .spec.bulbs, priority: 1 }]
      selectableFields: [{ jsonPath: .spec.colour }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [colour]
              properties:
                bulbs: { type: integer, minimum: 1, maximum: 8, default: 2 }
                colour: { type: string, enum: [red, white], default: white }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: switches.lights.example.com }
spec:
  group: lights.example.com
  scope: Cluster
  names: { plural: switches, kind: Switch }
  conversion:
    strategy: Webhook
    webhook:
      { conversionReviewVersions: [v1], clientConfig: { service: { namespace: shop, name: convert, path: /convert } } }
  versions:
    - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
    - {
        name: v1beta1,
        served: true,
        storage: false,
        deprecated: true,
        deprecationWarning: Use v1,
        schema: { openAPIV3Schema: { type: object } },
      }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: rooms.lights.example.com }
spec:
  group: lights.example.com
  scope: Namespaced
  names: { plural: rooms, kind: Room }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata: { type: object, properties: { name: { type: string, maxLength: 20 } } }
            doors:
              type: array
              maxItems: 4
              x-kubernetes-list-type: map
              x-kubernetes-list-map-keys: [name]
              default: [{ name: front }]
              items: { type: object, required: [name], properties: { name: { type: string, pattern: "^[a-z]+$" } } }
            tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
            notes:
              { type: object, x-kubernetes-map-type: atomic, additionalProperties: { type: string, nullable: true } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: timers.lights.k8s.io
  annotations: { api-approved.kubernetes.io: "unapproved, an experiment" }
spec:
  group: lights.k8s.io
  scope: Namespaced
  names: { plural: timers, kind: Timer }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            port: { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }] }
            action: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
            spec:
              type: object
              properties:
                at: { type: string, format: date-time, default: "2030-01-02T03:04:05Z" }
                after: { type: number, multipleOf: 0.5, allOf: [{ minimum: 0 }], not: { enum: [13] } }
              oneOf: [{ required: [at] }, { required: [after], properties: { after: { maximum: 60 } } }]
              x-kubernetes-validations:
                - { rule: "true", message: must hold, fieldPath: .after, reason: FieldValueForbidden }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: scenes.lights.example.com }
spec:
  group: lights.example.com
  scope: Namespaced
  names: { plural: scenes, kind: Scene }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          anyOf: [{ required: [action] }, { properties: { levels: { items: { minimum: 0 } } } }]
          properties:
            action:
              type: object
              x-kubernetes-embedded-resource: true
              default: { apiVersion: v1, kind: Pod, metadata: { name: web, labels: { app: web } }, spec: { size: 1 } }
              properties:
                kind: { type: string, default: Pod }
                metadata: { type: object, properties: { name: { type: string, default: web } } }
                spec: { type: object, x-kubernetes-preserve-unknown-fields: true }
            levels: { type: array, default: [1, 2.5], items: { type: number, default: 1 } }
            notes: { type: object, default: { colour: red }, additionalProperties: { type: string, default: none } }
            owner: { type: string, maxLength: 20, x-kubernetes-validations: [{ rule: self == oldSelf }] }
