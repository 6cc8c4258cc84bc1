# The names and types of the fields that webhooks exchange with the API server. They are the same in every release that
# we ship. examples/test/webhooks.cluster.test.ts checks them against what a real server sends and accepts.
swagger: "2.0"
definitions:
  io.k8s.apimachinery.pkg.apis.meta.v1.GroupVersionKind:
    type: object
    required: [group, version, kind]
    properties:
      group: &string { type: string }
      version: *string
      kind: *string
  io.k8s.apimachinery.pkg.apis.meta.v1.GroupVersionResource:
    type: object
    required: [group, version, resource]
    properties:
      group: *string
      version: *string
      resource: *string

  io.k8s.api.admission.v1.AdmissionReview:
    type: object
    x-kubernetes-group-version-kind: [{ group: admission.k8s.io, version: v1, kind: AdmissionReview }]
    properties:
      apiVersion: *string
      kind: *string
      request: { $ref: "#/definitions/io.k8s.api.admission.v1.AdmissionRequest" }
      response: { $ref: "#/definitions/io.k8s.api.admission.v1.AdmissionResponse" }
  io.k8s.api.admission.v1.AdmissionRequest:
    type: object
    required: [uid, kind, resource, operation, userInfo]
    properties:
      uid: *string
      kind: &kind { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.GroupVersionKind" }
      resource: &resource { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.GroupVersionResource" }
      subResource: *string
      requestKind: *kind
      requestResource: *resource
      requestSubResource: *string
      name: *string
      namespace: *string
      operation: { type: string, enum: [CONNECT, CREATE, DELETE, UPDATE] }
      userInfo: { $ref: "#/definitions/io.k8s.api.authentication.v1.UserInfo" }
      object: &object { $ref: "#/definitions/io.k8s.apimachinery.pkg.runtime.RawExtension" }
      oldObject: *object
      dryRun: { type: boolean }
      options: *object
  io.k8s.api.admission.v1.AdmissionResponse:
    type: object
    required: [uid, allowed]
    properties:
      uid: *string
      allowed: { type: boolean }
      status: &status { $ref: "#/definitions/io.k8s.apimachinery.pkg.apis.meta.v1.Status" }
      patch: { type: string, format: byte }
      patchType: { type: string, enum: [JSONPatch] }
      auditAnnotations: { type: object, additionalProperties: *string }
      warnings: { type: array, items: *string }

  io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ConversionReview:
    type: object
    x-kubernetes-group-version-kind: [{ group: apiextensions.k8s.io, version: v1, kind: ConversionReview }]
    properties:
      apiVersion: *string
      kind: *string
      request: { $ref: "#/definitions/io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ConversionRequest" }
      response: { $ref: "#/definitions/io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ConversionResponse" }
  io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ConversionRequest:
    type: object
    required: [uid, desiredAPIVersion, objects]
    properties:
      uid: *string
      desiredAPIVersion: *string
      objects: { type: array, items: *object }
  io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.ConversionResponse:
    type: object
    required: [uid, result]
    properties:
      uid: *string
      convertedObjects: { type: array, items: *object }
      result: *status
