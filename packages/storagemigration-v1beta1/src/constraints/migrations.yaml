StorageVersionMigration:
  spec: { required: true }
