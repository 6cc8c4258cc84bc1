apiVersion: storagemigration.k8s.io/v1alpha1
kind: StorageVersionMigration
metadata: { name: deployments }
spec: { resource: { group: apps, version: v1, resource: deployments } }
