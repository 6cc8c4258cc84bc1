StorageVersionMigration: { immutable: [spec.resource] }
