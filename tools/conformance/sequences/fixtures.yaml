# What both clusters hold before each sequence. The classes give the default admission plugins something to find.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
preemptionPolicy: Never
---
# The server refuses a second default, so no sequence can store one that would change the pods of the others.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: usual }
value: 10
globalDefault: true
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandbox }
handler: runsc
overhead: { podFixed: { cpu: 100m, memory: 64Mi } }
scheduling: { nodeSelector: { sandbox: "true" }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast, annotations: { storageclass.kubernetes.io/is-default-class: "true" } }
provisioner: disk.example.com
allowVolumeExpansion: true
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public, annotations: { ingressclass.kubernetes.io/is-default-class: "true" } }
spec: { controller: example.com/ingress }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: fleets.sequences.example.com }
spec:
  group: sequences.example.com
  scope: Namespaced
  names: { plural: fleets, kind: Fleet }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: &subresources
        status: {}
        scale:
          {
            specReplicasPath: .spec.replicas,
            statusReplicasPath: .status.replicas,
            labelSelectorPath: .status.selector,
          }
      selectableFields: [{ jsonPath: .spec.type }, { jsonPath: .spec.replicas }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{ rule: "!has(self.limit) || self.replicas <= self.limit" }]
              properties:
                replicas: &replicas { type: integer, format: int32, minimum: 0, default: 1 }
                limit: { type: integer }
                type: &type { type: string, enum: [Cargo, Ferry], default: Cargo }
                region: { type: string, maxLength: 40, x-kubernetes-validations: [{ rule: self == oldSelf }] }
                tags: &tags { type: array, items: { type: string }, x-kubernetes-list-type: set }
                args: { type: array, items: { type: string } }
                ports: &ports
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: { type: integer }
                      protocol: { type: string, default: TCP }
                      name: { type: string }
                limits: { type: object, additionalProperties: { x-kubernetes-int-or-string: true } }
                selector: { type: object, additionalProperties: { type: string }, x-kubernetes-map-type: atomic }
                note: { type: string, nullable: true }
                values: { type: object, x-kubernetes-preserve-unknown-fields: true }
            status: &status
              type: object
              properties:
                replicas: { type: integer, format: int32 }
                selector: { type: string }
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type]
                    properties: { type: { type: string }, status: { type: string, default: Unknown } }
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      subresources: *subresources
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: *replicas
                type: *type
                tags: *tags
                ports: *ports
                legacy: { type: boolean, default: false }
            status: *status
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: harbours.sequences.example.com }
spec:
  group: sequences.example.com
  scope: Cluster
  names: { plural: harbours, kind: Harbour }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                depth: { type: number, maximum: 100 }
                opened: { type: string, format: date-time }
                position:
                  type: object
                  x-kubernetes-map-type: atomic
                  default: {}
                  properties: { north: { type: integer, default: 0 }, east: { type: integer } }
                berths:
                  type: object
                  additionalProperties:
                    type: object
                    properties: { length: { type: integer, default: 50 }, free: { type: boolean } }
                template:
                  { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, properties: { phase: { type: string } } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: notes.sequences.example.com }
spec:
  group: sequences.example.com
  scope: Namespaced
  names: { plural: notes, kind: Note }
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            spec: { x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
