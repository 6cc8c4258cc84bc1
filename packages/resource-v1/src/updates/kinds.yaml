ResourceClaim: { immutable: [spec] }
ResourceClaimTemplate: { immutable: [spec] }
ResourceSlice: { immutable: [spec.driver, spec.nodeName, spec.pool.name], skipsNameSince: 0 }
