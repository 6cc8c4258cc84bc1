StorageVersionMigration: { immutable: [spec] }
