Route: { immutable: [spec.wildcardPolicy] }
