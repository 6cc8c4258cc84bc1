apiVersion: internal.apiserver.k8s.io/v1alpha1
kind: StorageVersion
metadata: { name: apps.deployments }
spec: {}
status: {}
