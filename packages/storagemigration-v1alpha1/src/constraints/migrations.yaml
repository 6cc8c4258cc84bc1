StorageVersionMigration:
  spec: { required: true }
GroupVersionResource:
  resource: { required: true }
  version: { required: true }
