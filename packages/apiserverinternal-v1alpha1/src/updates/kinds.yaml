StorageVersion: { skipsNameSince: 0 }
